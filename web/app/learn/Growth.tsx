import { signal } from "@preact/signals";
import { range } from "d3";
import type { JSX } from "preact";
import type { GrowthLesson } from "../../engine/learn/growth.ts";
import { drawGrowingGroups, drawGrowingTree, lastJoined } from "../../figures/learn/growth.ts";
import { growthTakeaway } from "../../figures/learn/takeaways.ts";
import { tableOf, type Table } from "../../io/write/csv.ts";
import { scatterTable } from "../../io/write/figures.ts";
import { engines } from "../engines.ts";
import { SliderField } from "../ui/fields.tsx";
import { Figure } from "../ui/Figure.tsx";
import { Experiment } from "./experiment.ts";
import { Lesson } from "./Lesson.tsx";

const experiment = new Experiment({ separation: 6, seed: 1 }, (settings) =>
  engines.learn.call("growthLesson", settings),
);
const mergesMade = signal(5);

function mergesTable({ plane, tree }: GrowthLesson, merges: number): Table {
  const names = (side: number[]): string => side.map((i) => plane.samples[i]).join(" ");
  return tableOf(range(1, merges + 1), {
    merge: (merge) => merge,
    left: (merge) => names(lastJoined(tree, merge)[0]),
    right: (merge) => names(lastJoined(tree, merge)[1]),
    height: (merge) => tree.height[merge - 1],
  });
}

export function Growth(): JSX.Element {
  const merges = mergesMade.value;
  const show = (lesson: GrowthLesson) => ({
    takeaway: growthTakeaway(lesson, merges),
    figures: (
      <>
        <div>
          <Figure
            label="Simulated samples and their merges"
            draw={(parent, width) => drawGrowingGroups(parent, { ...lesson, merges, width })}
            inputs={[lesson, merges]}
            table={() => scatterTable(lesson.plane)}
          />
        </div>
        <div>
          <Figure
            label="Tree of the simulated samples so far"
            draw={(parent, width) => drawGrowingTree(parent, { ...lesson, merges, width })}
            inputs={[lesson, merges]}
            table={() => mergesTable(lesson, merges)}
          />
        </div>
      </>
    ),
  });
  return (
    <Lesson
      title="How a tree grows"
      text="Every sample starts as a cluster of its own. The two nearest clusters merge, again and again, until one is left. The tree records each merge at a height: how far apart its two sides were. Read from the top, each merge is a split of the cohort."
      tryThis="Step through the merges, and watch for a jump in height. Then set the separation to 0 and look for it again."
      simulation="12 samples and two genes, drawn around three centres. Average linkage; lines join the clusters' centres."
      experiment={experiment}
      show={show}
      controls={
        <>
          <SliderField
            label="Merges"
            help="How many merges have been made."
            min={0}
            max={experiment.result.value?.tree.height.length ?? merges}
            value={merges}
            onChange={(next) => (mergesMade.value = next)}
          />
          <SliderField
            label="Separation"
            help="The distance between the centres, in standard deviations."
            min={0}
            max={8}
            step={0.5}
            {...experiment.field("separation")}
          />
        </>
      }
    />
  );
}
