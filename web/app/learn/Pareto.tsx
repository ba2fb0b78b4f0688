import { computed, effect, signal } from "@preact/signals";
import type { JSX } from "preact";
import type { Comparison } from "../../engine/compare/results.ts";
import { formatNumber } from "../../figures/common/format.ts";
import type { Brush, Links } from "../../figures/compare/linking.ts";
import { drawPareto } from "../../figures/compare/pareto.ts";
import { rankPipelines, type Ranking } from "../../figures/learn/ranking.ts";
import { paretoTakeaway } from "../../figures/learn/takeaways.ts";
import { scoresTable } from "../../io/write/compare.ts";
import { engines } from "../engines.ts";
import { SliderField } from "../ui/fields.tsx";
import { Figure } from "../ui/Figure.tsx";
import { Experiment } from "./experiment.ts";
import { Lesson } from "./Lesson.tsx";

const experiment = new Experiment({ separation: 4, seed: 1 }, (settings) =>
  engines.learn.call("paretoLesson", settings),
);
const percent = signal(20);
const hovered = signal<string | undefined>(undefined);
const opened = signal<string | undefined>(undefined);
const brush = signal<Brush | undefined>(undefined);
const ranked = computed(
  () => experiment.result.value && rankPipelines(experiment.result.value, percent.value / 100),
);

function draw(parent: Element, width: number, { points, x, y }: Ranking): () => void {
  const links: Links = {
    describe: ({ label, mean, front }) => ({
      title: label,
      rows: [x, y].map((metric) => [metric.label, formatNumber(mean(metric.key))]),
      note: `Front ${formatNumber(front)}.`,
    }),
    onHover: (point) => (hovered.value = point?.id),
    onOpen: (point) => (opened.value = point.id),
    onBrush: (next) => (brush.value = next),
  };
  const channels = { colour: "method", shape: "embedding" } as const;
  const emphasise = drawPareto(parent, { points, x, y, width, links, channels, spread: "none" });
  return effect(() => emphasise({ hovered: hovered.value, opened: opened.value, brush: brush.value }));
}

function show(comparison: Comparison) {
  const ranking = ranked.value!;
  return {
    takeaway: paretoTakeaway(
      ranking,
      ranking.points.find(({ id }) => id === opened.value),
    ),
    figures: (
      <div>
        <Figure
          label="Pipelines on the simulated cohort"
          draw={(parent, width) => draw(parent, width, ranking)}
          inputs={[ranking]}
          table={() => scoresTable([comparison], ranking.scores)}
        />
      </div>
    ),
  };
}

export function Pareto(): JSX.Element {
  return (
    <Lesson
      title="Reading a Pareto front"
      text="Each mark is a pipeline: one way to cluster the cohort. Further right, its clusters are better separated (silhouette). Higher up, they agree more with the known subtypes (NMI). The front holds the pipelines that no other beats on one axis without losing on the other. Choosing among those is a matter of what you value."
      tryThis="Move the weight from end to end: the choice, in bold, never leaves the front. Then click a pipeline behind the front."
      simulation="72 samples in two families, each of two subtypes. Each mark is a mean over five resamples."
      experiment={experiment}
      show={show}
      controls={
        <>
          <SliderField
            label="Weight on agreement"
            help="The rest of the weight goes to the silhouette."
            min={0}
            max={100}
            step={5}
            format={(weight) => `${weight}%`}
            value={percent.value}
            onChange={(next) => (percent.value = next)}
          />
          <SliderField
            label="Separation of subtypes"
            help="Their distance within a family, in standard deviations."
            min={2}
            max={8}
            step={0.5}
            {...experiment.field("separation")}
          />
        </>
      }
    />
  );
}
