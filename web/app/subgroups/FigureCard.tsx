import { useSignal, useSignalEffect } from "@preact/signals";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { Subgroups } from "../../engine/subgroups/results.ts";
import { countOf, formatCount } from "../../figures/common/format.ts";
import type { Stretch } from "../../figures/subgroups/dendrogram.ts";
import { SubgroupFigure } from "../../figures/subgroups/figure.ts";
import type { Found } from "../../figures/subgroups/scene.ts";
import { cohort } from "../state.ts";
import { DownloadButton } from "../ui/DownloadButton.tsx";
import { Figure } from "../ui/Figure.tsx";
import { chosenTracks, explain, found, scene, selected, trackNames } from "./display.ts";
import { Search } from "./Search.tsx";

function Caption({ result }: { result: Subgroups }): JSX.Element {
  const drawn = trackNames.value.length;
  const abridged = !chosenTracks.value && drawn < result.outcomes.length;
  const feature = found.value && "feature" in found.value ? found.value.feature : undefined;
  return (
    <p class="caption">
      Click a split to explain it, and double-click to zoom into it. Pinch, or scroll with Ctrl held, to zoom;
      then drag to move.
      {abridged &&
        ` Of ${countOf(result.outcomes.length, "outcome")}, the ${drawn} with the smallest p-values are drawn; choose others under Tracks.`}
      {feature !== undefined && ` The track of ${feature} shows its values as loaded.`}
    </p>
  );
}

export function FigureCard({ result, outdated }: { result: Subgroups; outdated: boolean }): JSX.Element {
  const figure = useRef<SubgroupFigure | undefined>(undefined);
  const stretch = useSignal<Stretch | undefined>(undefined);
  const { layers = [], heldOut = [] } = cohort.value ?? {};
  const total = result.samples.length;
  const inView = stretch.value ? Math.round(stretch.value[1] - stretch.value[0]) : total;

  function draw(parent: HTMLElement, width: number): (() => void) | undefined {
    const [first, before] = [scene.peek(), stretch.peek()];
    if (!first) return undefined;
    const drawn = new SubgroupFigure(parent, first, width, {
      onSelect: explain,
      onZoom: (next) => (stretch.value = next),
    });
    if (before) drawn.zoomTo(before);
    figure.current = drawn;
    return () => drawn.remove();
  }
  useSignalEffect(() => void (scene.value && figure.current?.update(scene.value)));

  function find(next?: Found): void {
    found.value = next;
    if (next && "sample" in next && inView < total) figure.current?.zoomToSample(next.sample);
  }
  const split = result.splits.find(({ name }) => name === selected.value?.split)?.name;
  return (
    <div class="card stack figure-card" aria-busy={outdated} inert={outdated}>
      <div class="row spread">
        <Search samples={result.samples} layers={[...layers, ...heldOut]} found={found.value} onFind={find} />
        <div class="row figure-tools">
          {inView < total && (
            <span class="muted">
              {formatCount(inView)} of {countOf(total, "sample")}
            </span>
          )}
          {split && (
            <button type="button" onClick={() => figure.current?.zoomToSplit(split)}>
              Zoom into {split}
            </button>
          )}
          <button
            type="button"
            aria-label="Zoom in"
            title="Zoom in"
            onClick={() => figure.current?.zoomBy(2)}
          >
            +
          </button>
          <button
            type="button"
            aria-label="Zoom out"
            title="Zoom out"
            disabled={inView >= total}
            onClick={() => figure.current?.zoomBy(0.5)}
          >
            −
          </button>
          <button type="button" disabled={inView >= total} onClick={() => figure.current?.zoomTo([0, total])}>
            Whole tree
          </button>
          <DownloadButton file="subgroups.svg" content={() => figure.current!.toSvg()}>
            Figure
          </DownloadButton>
        </div>
      </div>
      <Figure class="figure-scroller" label="The tree, outcomes and omics" draw={draw} inputs={[]} />
      <Caption result={result} />
    </div>
  );
}
