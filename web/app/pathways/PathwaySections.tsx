// The pathway settings beside the tree and beside a comparison.
import { batch } from "@preact/signals";
import type { JSX } from "preact";
import type { Cohort } from "../../engine/cohort.ts";
import { parseScoring, pathwayMethods, readScoring, shownScoring } from "../../engine/pathways/methods.ts";
import { analysis, updateSettings } from "../state.ts";
import { CheckboxField, SelectField } from "../ui/fields.tsx";
import { Section } from "../ui/layout.tsx";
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
              value={growsTree}
              onChange={(grows) => show(score, grows)}
            />
          )}
          <ScoreFields cohort={cohort} scorings={[score]} />
          <MatchingFields {...cohort} />
          <ScoresDownload method={score} />
        </>
      )}
    </Section>
  );
}

export function ComparedPathways({ cohort }: { cohort: Cohort }): JSX.Element | null {
  const scorings = analysis.value.compare.embeddings.filter((name) => readScoring(name));
  if (scorings.length === 0) return null;
  return (
    <Section title="Pathway settings">
      <ScoreFields cohort={cohort} scorings={scorings} />
      <MatchingFields {...cohort} />
    </Section>
  );
}
