import type { FunctionComponent, JSX } from "preact";
import { loading } from "../data/loaded.ts";
import { lesson } from "../state.ts";
import { TourButton } from "../tour/TourButton.tsx";
import { Notice } from "../ui/Notice.tsx";
import { Tabs } from "../ui/Tabs.tsx";
import { TaskStatus } from "../ui/TaskStatus.tsx";
import { Batch } from "./Batch.tsx";
import { Growth } from "./Growth.tsx";
import "./learn.css";
import { Linkage } from "./Linkage.tsx";
import { Pareto } from "./Pareto.tsx";
import { Stability } from "./Stability.tsx";
import { Testing } from "./Testing.tsx";

/** Teachers hand out links that hold these values, so they must not change. */
const lessons: { value: string; label: string; View: FunctionComponent }[] = [
  { value: "tree", label: "1. Growing a tree", View: Growth },
  { value: "linkage", label: "2. Distance and linkage", View: Linkage },
  { value: "testing", label: "3. Many tests", View: Testing },
  { value: "stability", label: "4. Stability", View: Stability },
  { value: "batch", label: "5. Batch effects", View: Batch },
  { value: "pareto", label: "6. Pareto fronts", View: Pareto },
];

export function LearnView(): JSX.Element {
  const named = lessons.find(({ value }) => value === lesson.value);
  const { value, View } = named ?? lessons[0];
  const link = new URL(`#view=learn&lesson=${value}`, location.href).href;
  return (
    <div class="learn">
      <Tabs label="Lessons" tabs={lessons} value={value} onChange={(next) => (lesson.value = next)} />
      {!named && lesson.value !== undefined && (
        <Notice kind="warning">There is no lesson called "{lesson.value}". This is the first one.</Notice>
      )}
      <View />
      <footer class="row spread">
        <p class="caption">
          Link to this lesson: <a href={link}>{link}</a>
        </p>
        <TaskStatus task={loading} label="Reading" />
        <TourButton>Take a tour of an example</TourButton>
      </footer>
    </div>
  );
}
