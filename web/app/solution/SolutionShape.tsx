import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Solution } from "../../engine/compare/results.ts";
import { locateGroups } from "../../engine/explain/groups.ts";
import type { ColouredGroup } from "../../figures/groups/columns.ts";
import { drawConsensus } from "../../figures/groups/consensus.ts";
import { drawSilhouettes } from "../../figures/groups/silhouettes.ts";
import { clusterOutcome, drawSampleScatter } from "../../figures/overview/scatter.ts";
import { solutionTable } from "../../io/write/compare.ts";
import { consensusTable, scatterTable } from "../../io/write/figures.ts";
import { SelectField } from "../ui/fields.tsx";
import { Figure } from "../ui/Figure.tsx";
import "./SolutionShape.css";

const height = 310;

/** How the clusters lie, how well they are separated, and how well they hold under resampling. */
export function SolutionShape({
  solution,
  groups,
}: {
  solution: Solution;
  groups: ColouredGroup[];
}): JSX.Element {
  const { samples, labels, scatter, consensus, outcomes } = solution;
  const [colouring, setColouring] = useState(-1);
  const colourings = [{ name: "Cluster" }, ...outcomes].map(({ name }, i) => ({ value: i - 1, label: name }));
  const colourBy = outcomes[colouring] ?? clusterOutcome(labels);

  function scatterPlot(parent: HTMLElement, width: number): () => void {
    return drawSampleScatter(parent, { samples, ...scatter, colourBy, width, height: height - 20 });
  }
  function silhouettePlot(parent: HTMLElement, width: number): void {
    const silhouettes = locateGroups(samples, groups).map((members) =>
      Float64Array.from(members, (i) => solution.silhouettes[i]),
    );
    drawSilhouettes(parent, { groups, silhouettes, width, height });
  }
  return (
    <div class="solution-shape">
      <div>
        <header class="row spread">
          <h3>Samples</h3>
          {outcomes.length > 0 && (
            <SelectField
              compact
              label="Colour by"
              help="What colours the samples: their cluster, or an outcome."
              choices={colourings}
              value={colouring}
              onChange={setColouring}
            />
          )}
        </header>
        <Figure
          label="Samples"
          inputs={[solution, colouring]}
          draw={scatterPlot}
          table={() => scatterTable({ samples, ...scatter, colourBy })}
        />
        <p class="caption">Clusters that overlap here may lie apart in dimensions that are not shown.</p>
      </div>
      <div>
        <header class="row">
          <h3>Silhouettes</h3>
        </header>
        <Figure
          label="Silhouettes"
          inputs={[solution, groups]}
          draw={silhouettePlot}
          table={() => solutionTable(solution)}
        />
        <p class="caption">
          Near 1, a sample sits well inside its cluster. Below 0, it is nearer to another.
        </p>
      </div>
      <div>
        <header class="row">
          <h3>Consensus</h3>
        </header>
        <Figure
          label="Consensus"
          table={() => consensusTable(solution)}
          inputs={[solution, groups]}
          draw={(parent, width) => drawConsensus(parent, { matrix: consensus.matrix, groups, width, height })}
        />
        <p class="caption">
          How often two samples shared a cluster in the resamples. Solid blocks are stable.
        </p>
      </div>
    </div>
  );
}
