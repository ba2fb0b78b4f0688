import { useSignalEffect } from "@preact/signals";
import type { JSX } from "preact";
import { cohort } from "../state.ts";
import { Workbench } from "../ui/layout.tsx";
import { Notes } from "../ui/Notice.tsx";
import { TaskStatus } from "../ui/TaskStatus.tsx";
import { AssociationTable } from "./AssociationTable.tsx";
import { FigureCard } from "./FigureCard.tsx";
import { Headline } from "./Headline.tsx";
import { followSettings, heatmaps, judging, shownSubgroups, stability, subgroups } from "./runs.ts";
import { Settings } from "./Settings.tsx";
import "./SubgroupsView.css";

function Results(): JSX.Element {
  const [result, shown] = [subgroups.current.value, shownSubgroups.value];
  return (
    <>
      <div class="subgroups-head">
        {result ? (
          <>
            <Headline result={result} judging={judging.value} />
            <TaskStatus task={heatmaps.task} label="Drawing heatmaps" onRetry={heatmaps.run} />
            <TaskStatus task={stability.task} label="Measuring stability" onRetry={stability.run} />
          </>
        ) : (
          <TaskStatus task={subgroups.task} label="Growing the tree" onRetry={subgroups.run} />
        )}
      </div>
      {shown && <Notes notes={shown.notes} />}
      {shown && <FigureCard result={shown} outdated={!result} />}
      {result && <AssociationTable result={result} judging={judging.value} />}
    </>
  );
}

export function SubgroupsView(): JSX.Element | null {
  useSignalEffect(() => void (cohort.value && followSettings()));
  if (!cohort.value) return null;
  return (
    <Workbench settings={<Settings cohort={cohort.value} />}>
      <Results />
    </Workbench>
  );
}
