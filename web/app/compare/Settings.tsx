import type { JSX } from "preact";
import type { Cohort, Outcome } from "../../engine/cohort.ts";
import { indices } from "../../engine/compare/indices.ts";
import { resamplingSchemes } from "../../engine/compare/methods.ts";
import { ComparedLayers } from "../layers/LayerSections.tsx";
import { ModuleScoreField } from "../modules/ModuleScoreField.tsx";
import { analysis, updateAnalysis } from "../state.ts";
import { namedChoices, OutcomeSettings, testedOutcomes } from "../subgroups/TestSettings.tsx";
import { choicesOf, NumberField, SelectField } from "../ui/fields.tsx";
import { Section } from "../ui/layout.tsx";
import { MultiChoiceField } from "../ui/MultiChoiceField.tsx";
import { change, GridFields } from "./GridFields.tsx";
import { MethodFields, NumberSetting } from "./MethodFields.tsx";
import { eigengenes, ownFolds } from "./runs.ts";
import { TableFileField } from "./TableFileField.tsx";

function SchemeFields({ outcomes }: { outcomes: Outcome[] }): JSX.Element {
  const { scheme, strata } = analysis.value.compare;
  return (
    <>
      <SelectField
        label="Scheme"
        help={resamplingSchemes[scheme].help}
        choices={choicesOf(resamplingSchemes)}
        value={scheme}
        onChange={(next) => change({ scheme: next, strata: next.endsWith("stratified") ? strata : [] })}
      />
      {scheme.endsWith("stratified") && (
        <MultiChoiceField
          label="By"
          hint="Each resample keeps the proportions of these outcomes."
          error={strata.length === 0 ? "Choose at least one." : undefined}
          choices={namedChoices(outcomes.filter(({ levels }) => levels))}
          value={strata}
          onChange={(names) => change({ strata: names })}
        />
      )}
      <div class="pair">
        <NumberSetting
          name="folds"
          hint="Each repeat clusters this many subsets of the samples."
          label={scheme === "bootstrap" ? "Draws" : "Folds"}
          min={2}
          max={1000}
          whole
        />
        <NumberSetting
          name="repeats"
          label="Repeats"
          hint="How many times the resampling is done afresh."
          min={1}
          max={1000}
          whole
        />
      </div>
    </>
  );
}

function OutcomeFields({ outcomes }: { outcomes: Outcome[] }): JSX.Element {
  const { survivalCutoff } = analysis.value.compare;
  return (
    <>
      <OutcomeSettings outcomes={outcomes} />
      <NumberSetting
        name="threshold"
        label="Significant below"
        help="A smaller p-value counts towards a rejection rate."
        min={1e-300}
        max={1}
      />
      <NumberSetting
        name="permutations"
        label="Shuffles"
        help="Behind the p-values that account for the search."
        min={1}
        max={1_000_000}
        whole
      />
      {testedOutcomes(outcomes).some(({ events }) => events) && (
        <NumberField
          label="Censor follow-up at"
          help="Later events count as censored at this time."
          placeholder="never"
          min={0}
          value={survivalCutoff}
          onChange={(time) => change({ survivalCutoff: time })}
          onClear={() => change({ survivalCutoff: undefined })}
        />
      )}
    </>
  );
}

export function Settings({ cohort }: { cohort: Cohort }): JSX.Element {
  const { seed, compare, modules } = analysis.value;
  return (
    <>
      <Section title="Pipelines" open>
        <GridFields cohort={cohort} />
      </Section>
      <ComparedLayers cohort={cohort} />
      <Section title="Resampling">
        {!ownFolds.value && <SchemeFields outcomes={cohort.outcomes} />}
        <TableFileField
          label="Use your own folds"
          help="A table of samples with one column a repeat, giving the fold that leaves each sample out."
          column="repeat"
          target={ownFolds}
        />
        <NumberField
          label="Seed"
          help="The same seed gives the same results."
          min={0}
          max={2 ** 31 - 1}
          whole
          value={seed}
          onChange={(next) => updateAnalysis({ seed: next })}
        />
      </Section>
      {cohort.outcomes.length > 0 && (
        <Section title="Outcomes and batches">
          <OutcomeFields outcomes={cohort.outcomes} />
        </Section>
      )}
      <Section title="Module score">
        <ModuleScoreField cohort={cohort} />
        {!modules.scored && (
          <TableFileField
            label="Add eigengenes"
            help="A table of samples with one column a module. It stands in for gene modules."
            column="module"
            target={eigengenes}
          />
        )}
        {(modules.scored || eigengenes.value) && (
          <>
            <NumberSetting
              name="moduleThreshold"
              label="Correlation that relates a module"
              help="From here a module counts as high or low in a cluster."
              min={0.001}
              max={1}
            />
            <NumberSetting
              name="moduleUnrelated"
              label="Score of an unrelated module"
              help="For one that is high or low in no cluster."
              min={0}
              max={1}
            />
          </>
        )}
      </Section>
      <Section title="More metrics">
        <MultiChoiceField
          label="Internal indices"
          help="Further measures of how compact and separate the clusters are."
          choices={choicesOf(indices)}
          value={compare.indices}
          onChange={(names) => change({ indices: names })}
        />
        <NumberSetting
          name="silhouetteMinShare"
          label="Smallest share for the silhouette"
          help="Smaller clusters first join their nearest larger one."
          min={0}
          max={0.5}
        />
      </Section>
      <Section title="Method settings">
        <MethodFields />
      </Section>
    </>
  );
}
