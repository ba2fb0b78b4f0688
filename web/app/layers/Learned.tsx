import type { JSX } from "preact";
import type { Learned } from "../../engine/fusion/results.ts";
import { drawExplained, drawKernelWeights } from "../../figures/layers/shares.ts";
import { explainedTable, factorScoresTable, weightsTable } from "../../io/write/layers.ts";
import { DownloadButton } from "../ui/DownloadButton.tsx";
import { Figure } from "../ui/Figure.tsx";
import "./layers.css";

/** MKKM-MR's weights, or what the joint factors explain. */
export function LearnedFigures({ weights, factors }: Learned): JSX.Element {
  return (
    <>
      {weights && (
        <div class="stack layer-part">
          <h3>Learned weights</h3>
          <Figure
            label="Learned weights"
            table={() => weightsTable(weights)}
            inputs={[weights]}
            draw={(parent, width) => drawKernelWeights(parent, weights, width)}
          />
          <p class="caption">
            MKKM-MR favours kernels whose variance is spread thinly, as that of noise is. A high weight is no
            sign that a layer is informative.
          </p>
        </div>
      )}
      {factors && (
        <div class="stack layer-part">
          <header class="row spread">
            <h3>Variance that each factor explains</h3>
            <DownloadButton file="factors.csv" content={() => factorScoresTable(factors)}>
              Factor scores
            </DownloadButton>
          </header>
          <Figure
            label="Variance explained"
            table={() => explainedTable(factors)}
            inputs={[factors]}
            draw={(parent, width) => drawExplained(parent, factors, width)}
          />
          <p class="caption">
            A factor with a bar in several layers is shared by them; with one bar, it is that layer's own.
          </p>
        </div>
      )}
    </>
  );
}
