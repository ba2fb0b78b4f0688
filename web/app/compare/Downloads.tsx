import { effect } from "@preact/signals";
import type { JSX } from "preact";
import { clustersTable, outcomeTestsTable, resamplesTable, scoresTable } from "../../io/write/compare.ts";
import { toCsv } from "../../io/write/csv.ts";
import { Task } from "../task.ts";
import { DownloadButton, saveFile } from "../ui/DownloadButton.tsx";
import { TaskStatus } from "../ui/TaskStatus.tsx";
import { scores, shownRuns } from "./ranking.ts";
import { fitting, runs } from "./runs.ts";
import { testOutcomes } from "./search.ts";

const testing = new Task<void>();

function saveTests(): void {
  const tried = runs.value.map(({ comparison }) => comparison);
  void testing.run(async (controls) =>
    saveFile("outcomes.csv", new Blob([toCsv(outcomeTestsTable(tried, await testOutcomes(controls)))])),
  );
}

effect(() => {
  if (runs.value.length === 0) testing.reset();
});

export function Downloads(): JSX.Element {
  const hasOutcomes = scores.value.metrics.some(({ outcome }) => outcome !== undefined);
  const isBusy = [fitting, testing].some(({ status }) => status.value === "running");
  return (
    <div class="row">
      <TaskStatus task={testing} label="Testing the outcomes" />
      <DownloadButton file="scores.csv" content={() => scoresTable(shownRuns.value, scores.value)}>
        Scores
      </DownloadButton>
      <DownloadButton file="resamples.csv" content={() => resamplesTable(shownRuns.value)}>
        Resamples
      </DownloadButton>
      <DownloadButton file="clusters.csv" content={() => clustersTable(shownRuns.value)}>
        Clusters
      </DownloadButton>
      {hasOutcomes && (
        <button type="button" title="Save outcomes.csv" disabled={isBusy} onClick={saveTests}>
          <span aria-hidden>↓ </span>Outcome tests
        </button>
      )}
    </div>
  );
}
