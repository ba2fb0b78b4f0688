import type { JSX } from "preact";
import { KeptProject } from "../project/KeptProject.tsx";
import { onDemand } from "../ui/on-demand.tsx";
import { TaskStatus } from "../ui/TaskStatus.tsx";
import "./DataView.css";
import { Examples } from "./Examples.tsx";
import { FileDrop, listenForFiles } from "./FileDrop.tsx";
import { loaded, loading } from "./loaded.ts";
import { reader } from "./reader.ts";

const ReadingView = onDemand(async () => (await import("./ReadingView.tsx")).ReadingView);

listenForFiles();
reader.warmUp();

export function DataView(): JSX.Element {
  if (loaded.value) return <ReadingView />;
  return (
    <div class="first-screen">
      <header class="stack">
        <h1>Find the patient subgroups in your omics data</h1>
        <p class="first-screen-lead">
          Cohortree grows a tree of your samples and shows which clinical outcomes differ at each split, and
          no data leaves your browser.
        </p>
      </header>
      <KeptProject canOpen />
      <div class="stack">
        <FileDrop />
        <TaskStatus task={loading} label="Reading" />
      </div>
      <Examples />
    </div>
  );
}
