import type { JSX } from "preact";
import { parseAnalysis } from "../../engine/analysis/analysis.ts";
import type { Cohort } from "../../engine/cohort.ts";
import { rules } from "../../engine/methods.ts";
import { TreeLayers } from "../layers/LayerSections.tsx";
import { TreePathways } from "../pathways/PathwaySections.tsx";
import { analysis, updateAnalysis } from "../state.ts";
import { choicesOf, NumberField, SelectField } from "../ui/fields.tsx";
import { Section } from "../ui/layout.tsx";
import { DrawingSettings, TrackSettings } from "./DisplaySettings.tsx";
import { OwnTestSettings } from "./OwnTestSettings.tsx";
import { judging, ownTest } from "./runs.ts";
import { OutcomeSettings, TestSettings } from "./TestSettings.tsx";
import { change, TreeSettings } from "./TreeSettings.tsx";

function EvidenceSettings(): JSX.Element {
  const { rule, threshold, permutations } = judging.value;
  const unreachable = rule === "permutation" && threshold < 1 / (permutations + 1);
  return (
    <>
      <NumberField
        label="Threshold"
        hint="A corrected p-value at or below this counts as a finding."
        value={threshold}
        min={1e-300}
        max={1}
        onChange={(threshold) => change({ threshold })}
      />
      <SelectField
        label="Rule for a finding"
        help={rules[rule].help}
        error={
          unreachable
            ? `${permutations} permutations cannot reach this threshold: ask for more under Resampling.`
            : undefined
        }
        choices={choicesOf(rules)}
        value={rule}
        onChange={(rule) => change({ rule })}
      />
    </>
  );
}

function ResamplingSettings(): JSX.Element {
  const { seed, subgroups } = analysis.value;
  return (
    <>
      <NumberField
        label="Permutations"
        help="Shuffles of the outcomes behind the permutation p-values; 0 for none."
        value={subgroups.permutations}
        whole
        min={0}
        max={1_000_000}
        onChange={(permutations) => change({ permutations })}
      />
      <NumberField
        label="Resamples"
        help="Trees regrown to measure each split's stability."
        value={subgroups.resamples}
        whole
        min={1}
        max={10_000}
        onChange={(resamples) => change({ resamples })}
      />
      <NumberField
        label="Seed"
        help="The same seed gives the same shuffles and resamples."
        value={seed}
        whole
        min={0}
        max={2 ** 31 - 1}
        onChange={(seed) => updateAnalysis({ seed })}
      />
    </>
  );
}

function restoreDefaults(): void {
  const { subgroups, covariates, pathways, fusion } = parseAnalysis();
  updateAnalysis({ subgroups, covariates, pathways, fusion, outcomes: undefined });
  ownTest.value = undefined;
}

export function Settings({ cohort }: { cohort: Cohort }): JSX.Element {
  const { outcomes } = cohort;
  return (
    <>
      <Section title="Evidence" open>
        <EvidenceSettings />
      </Section>
      <Section title="Tree" open>
        <TreeSettings cohort={cohort} />
      </Section>
      <TreeLayers cohort={cohort} />
      <TreePathways cohort={cohort} />
      {outcomes.length > 0 && (
        <>
          <Section title="Outcomes and covariates">
            <OutcomeSettings outcomes={outcomes} />
          </Section>
          <Section title="Tests">
            <TestSettings outcomes={outcomes} />
          </Section>
          <Section title="Your own test">
            <OwnTestSettings outcomes={outcomes} />
          </Section>
        </>
      )}
      <Section title="Resampling">
        <ResamplingSettings />
      </Section>
      <Section title="Drawing">
        <DrawingSettings />
      </Section>
      <Section title="Tracks">
        <TrackSettings outcomes={outcomes} />
      </Section>
      <button type="button" class="link restore-defaults" onClick={restoreDefaults}>
        Restore the default tree and tests
      </button>
    </>
  );
}
