import type { JSX } from "preact";
import type { StabilityLesson } from "../../engine/learn/stability.ts";
import { stabilityTakeaway } from "../../figures/learn/takeaways.ts";
import { stabilityTable } from "../../io/write/subgroups.ts";
import { engines } from "../engines.ts";
import { SliderField } from "../ui/fields.tsx";
import { Experiment } from "./experiment.ts";
import { halvesTrack, PlaneFigure, TreeFigure } from "./figures.tsx";
import { Lesson } from "./Lesson.tsx";

const experiment = new Experiment({ separation: 0, seed: 1 }, (settings) =>
  engines.learn.call("stabilityLesson", settings),
);

function show(lesson: StabilityLesson) {
  const { separation, plane, groups, labels, result, stability } = lesson;
  const halves = halvesTrack(labels);
  const tracks = separation > 0 ? [halves, { ...groups, untested: true }] : [halves];
  return {
    takeaway: stabilityTakeaway(lesson),
    figures: (
      <>
        <PlaneFigure plane={plane} colourBy={halves} />
        <TreeFigure
          result={result}
          tracks={tracks}
          stability={stability}
          table={() => stabilityTable(stability)}
        />
      </>
    ),
  };
}

export function Stability(): JSX.Element {
  return (
    <Lesson
      title="Why noise also clusters"
      text="Clustering always returns a tree, even from pure noise, and its branches can look convincing. So Cohortree regrows the tree many times, each time on 80% of the samples. A split's stability, from 0 to 1, is how well both its sides come back. It is drawn as a ring around the split. Noise alone often fills half a ring, and can fill three quarters."
      tryThis="Simulate a few cohorts of pure noise. Then raise the separation until the top ring closes, and look at the rings below it."
      simulation="80 samples and 20 genes, in two true groups unless the separation is 0."
      experiment={experiment}
      show={show}
      controls={
        <SliderField
          label="Separation"
          help="The distance between two true groups, in standard deviations; 0 is pure noise."
          min={0}
          max={8}
          step={0.25}
          {...experiment.field("separation")}
        />
      }
    />
  );
}
