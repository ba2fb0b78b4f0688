import { computed, useSignalEffect } from "@preact/signals";
import type { JSX } from "preact";
import type { Cohort } from "../../engine/cohort.ts";
import type { Modules } from "../../engine/modules/results.ts";
import { eigengenesTable, membersTable } from "../../io/write/modules.ts";
import { engines } from "../engines.ts";
import { analysis, cohort, updateSettings } from "../state.ts";
import { Follower } from "../subgroups/follower.ts";
import { DownloadButton } from "../ui/DownloadButton.tsx";
import { SelectField } from "../ui/fields.tsx";
import { Section } from "../ui/layout.tsx";
import { TaskStatus } from "../ui/TaskStatus.tsx";
import { ModuleFields } from "./ModuleFields.tsx";

const settingsKey = computed(() => JSON.stringify([analysis.value.preparation, analysis.value.modules]));

// Not in the comparison's worker, where they would wait for a run and a change would end it.
const modules = new Follower<Modules>(
  () => [cohort.value, settingsKey.value],
  ({ signal, onProgress }) =>
    engines.checks.call(
      "modules",
      { cohort: cohort.value!, analysis: analysis.value },
      { signal, onProgress },
    ),
);

function FoundModules(): JSX.Element {
  useSignalEffect(() => void (cohort.value && analysis.value.modules.scored && modules.follow()));
  const found = modules.current.value;
  if (!found) return <TaskStatus task={modules.task} label="Finding modules" onRetry={modules.run} />;
  return (
    <>
      <p class="caption" role="status">
        {found.notes.join(" ")}
      </p>
      {found.modules.length > 0 && (
        <div class="row">
          <DownloadButton file="module-members.csv" content={() => membersTable(found)}>
            Members
          </DownloadButton>
          <DownloadButton file="eigengenes.csv" content={() => eigengenesTable(found)}>
            Eigengenes
          </DownloadButton>
        </div>
      )}
    </>
  );
}

/** Where a comparison's module score takes its modules from. */
export function ModuleScoreField({ cohort }: { cohort: Cohort }): JSX.Element {
  const { scored, sets } = analysis.value.modules;
  const files = cohort.knowledge?.collections.map(({ name }) => name) ?? [];
  const sources = [
    { value: "none", label: "None", scored: false, sets: undefined },
    { value: "detected", label: "Detected in the data", scored: true, sets: undefined },
    ...files.map((name) => ({ value: `file:${name}`, label: `From ${name}`, scored: true, sets: name })),
  ];
  const chosen = sources.find((source) => scored && source.scored && source.sets === sets) ?? sources[0];
  function choose(value: string): void {
    const source = sources.find((candidate) => candidate.value === value)!;
    updateSettings("modules", { scored: source.scored, sets: source.sets });
  }
  return (
    <>
      <SelectField
        label="Gene modules"
        help={
          scored
            ? "After a run, choose Module score as an axis or an objective."
            : "They add the module score: whether each module marks out one cluster. For your own, drop a GMT file, or a table of gene and module, on this page."
        }
        choices={sources}
        value={chosen.value}
        onChange={choose}
      />
      {scored && (
        <>
          <FoundModules />
          <Section title="Module settings">
            <ModuleFields cohort={cohort} />
          </Section>
        </>
      )}
    </>
  );
}
