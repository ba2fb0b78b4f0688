// The pathway settings beside the tree and beside a comparison.
import { batch } from "@preact/signals";
import type { JSX } from "preact";
import type { Cohort } from "../../engine/cohort.ts";
import { parseScoring, pathwayMethods, readScoring, shownScoring } from "../../engine/pathways/methods.ts";
import { analysis, updateSettings } from "../state.ts";
import { CheckboxField, SelectField } from "../ui/fields.tsx";
import { Section } from "../ui/layout.tsx";
import { MultiChoiceField } from "../ui/MultiChoiceField.tsx";
import { changePathways, MatchingFields, ScoreFields, scoringOptions } from "./PathwayFields.tsx";
import "./pathways.css";
import { ScoresDownload } from "./ScoresDownload.tsx";

function show(score: string | undefined, growsTree: boolean): void {
  const { embedding } = analysis.peek().subgroups;
  batch(() => {
    changePathways({ explainWith: score });
    updateSettings("subgroups", {
      embedding: score && growsTree ? score : readScoring(embedding) ? "none" : embedding,
    });
  });
}

export function TreePathways({ cohort }: { cohort: Cohort }): JSX.Element | null {
  const options = scoringOptions(cohort);
  if (options.length === 0) return null;
  const score = shownScoring(analysis.value);
  const growsTree = score === analysis.value.subgroups.embedding;
  return (
    <Section title="Pathways" open>
      <SelectField
        label="Pathway scores"
        help={
          score
            ? pathwayMethods[parseScoring(score).method].help
            : "They join the heatmap, and explain each split."
        }
        choices={[{ value: undefined, label: "None" }, ...options]}
        value={score}
        onChange={(next) => show(next, growsTree)}
      />
      {score && (
        <>
          {!cohort.tree && !cohort.distances && (
            <CheckboxField
              label="Grow the tree on them"
              hint="Otherwise the scores are shown under the tree and explain its splits, without shaping it."
              value={growsTree}
              onChange={(grows) => show(score, grows)}
            />
          )}
          <MatchingFields {...cohort} />
          <ScoreFields cohort={cohort} scorings={[score]} />
          <ScoresDownload method={score} />
        </>
      )}
    </Section>
  );
}

interface ComparedProps {
  cohort: Cohort;
  scorings: string[];
  onChange: (scorings: string[]) => void;
}

export function ComparedPathways({ cohort, scorings, onChange }: ComparedProps): JSX.Element | null {
  const options = scoringOptions(cohort);
  if (options.length === 0) return null;
  return (
    <>
      <MultiChoiceField
        label="Pathway scores"
        hint="Each is compared as an embedding, with one dimension for each gene set."
        choices={options}
        value={scorings}
        onChange={onChange}
      />
      {scorings.length > 0 && (
        <Section title="Pathway settings">
          <MatchingFields {...cohort} />
          <ScoreFields cohort={cohort} scorings={scorings} />
        </Section>
      )}
    </>
  );
}
