import type { JSX } from "preact";
import type { BatchLesson, BatchSettings } from "../../engine/learn/batch.ts";
import { batchTakeaway } from "../../figures/learn/takeaways.ts";
import { associationsTable } from "../../io/write/subgroups.ts";
import { engines } from "../engines.ts";
import { CheckboxField, SliderField } from "../ui/fields.tsx";
import { Experiment } from "./experiment.ts";
import { judging, PlaneFigure, TreeFigure } from "./figures.tsx";
import { Lesson } from "./Lesson.tsx";

const opening: BatchSettings = { shift: 5, imbalance: 80, adjusted: false, seed: 1 };
const experiment = new Experiment(opening, (settings) => engines.learn.call("batchLesson", settings));

function show(lesson: BatchLesson) {
  const { plane, batch, result } = lesson;
  return {
    takeaway: batchTakeaway(lesson, judging),
    figures: (
      <>
        <PlaneFigure plane={plane} colourBy={batch} />
        <TreeFigure
          result={result}
          tracks={[...result.outcomes, { ...batch, untested: true }]}
          table={() => associationsTable(result, judging)}
        />
      </>
    ),
  };
}

export function Batch(): JSX.Element {
  return (
    <Lesson
      title="A batch posing as a subtype"
      text="Samples that are measured together share technical quirks, and a tree finds those as readily as biology. If the cases were mostly run in one batch, the split also differs in diagnosis, and looks like a subtype of the disease. Correcting the p-value does not help, because the association is no fluke."
      tryThis="Adjust the tests for batch. Then undo that, and design the study better: put 50% of the cases in each batch."
      simulation="40 cases and 40 controls, run in two batches. Of the 20 genes, the batch shifts all and the diagnosis none."
      experiment={experiment}
      show={show}
      controls={
        <>
          <SliderField
            label="Batch effect"
            help="The distance between the batches, in standard deviations."
            min={0}
            max={8}
            step={0.25}
            {...experiment.field("shift")}
          />
          <SliderField
            label="Cases in the second batch"
            help="At 50% the design is balanced."
            min={50}
            max={90}
            step={5}
            format={(percent) => `${percent}%`}
            {...experiment.field("imbalance")}
          />
          <CheckboxField
            label="Adjust the tests for batch"
            help="Takes the batch as a covariate, so that cases are compared with controls of their own batch."
            {...experiment.field("adjusted")}
          />
        </>
      }
    />
  );
}
