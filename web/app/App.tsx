import type { FunctionComponent, JSX } from "preact";
import { useEffect } from "preact/hooks";
import "./App.css";
import { DataView } from "./data/DataView.tsx";
import { ProjectControls, ProjectMessages } from "./project/ProjectControls.tsx";
import { cohort, view, type ViewName } from "./state.ts";
import { ThemeSwitch } from "./ThemeSwitch.tsx";
import { ErrorBoundary } from "./ui/ErrorBoundary.tsx";
import { onDemand } from "./ui/on-demand.tsx";
import { Tabs } from "./ui/Tabs.tsx";

const views: Record<ViewName, { label: string; View: FunctionComponent }> = {
  data: { label: "Data", View: DataView },
  subgroups: {
    label: "Subgroups",
    View: onDemand(async () => (await import("./subgroups/SubgroupsView.tsx")).SubgroupsView),
  },
  compare: {
    label: "Compare",
    View: onDemand(async () => (await import("./compare/CompareView.tsx")).CompareView),
  },
  report: {
    label: "Report",
    View: onDemand(async () => (await import("./report/ReportView.tsx")).ReportView),
  },
  learn: {
    label: "Learn",
    View: onDemand(async () => (await import("./learn/LearnView.tsx")).LearnView),
  },
};

export function App(): JSX.Element {
  const canOpen = (name: ViewName): boolean =>
    name === "data" || name === "learn" || cohort.value !== undefined;
  const shown = canOpen(view.value) ? view.value : "data";
  const { View } = views[shown];
  const tabs = (Object.keys(views) as ViewName[]).map((name) => ({
    value: name,
    label: views[name].label,
    disabled: !canOpen(name),
  }));
  useEffect(() => void window.scrollTo(0, 0), [shown]);
  return (
    <>
      <header class="app-header">
        <span class="app-name">
          <img src="./logo.svg" alt="" width={24} height={24} />
          Cohortree
        </span>
        <Tabs label="Views" tabs={tabs} value={shown} onChange={(name) => (view.value = name)} />
        <span class="app-privacy">Your data stays in this browser. Nothing is uploaded.</span>
        <ProjectControls />
        <ThemeSwitch />
      </header>
      <main class="app-view">
        {(cohort.value || shown !== "data") && <h1 class="visually-hidden">{views[shown].label}</h1>}
        <ProjectMessages />
        <ErrorBoundary key={shown}>
          <View />
        </ErrorBoundary>
      </main>
    </>
  );
}
