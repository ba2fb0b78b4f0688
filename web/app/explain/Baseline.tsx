import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Description, SampleGroup } from "../../engine/explain/results.ts";
import { baselineTable } from "../../figures/prose/baseline.ts";
import { descriptionsTable, survivalTable } from "../../io/write/explain.ts";
import { DownloadButton } from "../ui/DownloadButton.tsx";
import "./Baseline.css";

interface BaselineProps {
  /** Ends the names of the downloads. */
  name: string;
  groups: readonly SampleGroup[];
  descriptions: Description[];
  tested?: Parameters<typeof baselineTable>[2];
}

const pageSize = 300;

export function Baseline({ name, groups, descriptions, tested }: BaselineProps): JSX.Element {
  const table = useMemo(() => baselineTable(groups, descriptions, tested), [groups, descriptions, tested]);
  const [count, setCount] = useState(pageSize);
  if (descriptions.length === 0) return <p class="muted">The cohort has no clinical variables.</p>;
  return (
    <>
      <div class="row">
        <DownloadButton file={`baseline_${name}.csv`} content={() => table}>
          This table
        </DownloadButton>
        <DownloadButton
          file={`descriptives_${name}.csv`}
          content={() => descriptionsTable(groups, descriptions)}
        >
          Unrounded numbers
        </DownloadButton>
        {descriptions.some(({ kind }) => kind === "survival") && (
          <DownloadButton file={`survival_${name}.csv`} content={() => survivalTable(groups, descriptions)}>
            Survival curves
          </DownloadButton>
        )}
      </div>
      <div class="baseline" role="group" aria-label="Rows of the baseline table" tabIndex={0}>
        <table class="plain" aria-label="Baseline characteristics">
          <thead>
            <tr>
              {table.columns.map((column) => (
                <th key={column} scope="col">
                  {column}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {table.rows.slice(0, count).map((cells, row) => (
              <tr key={row} class={cells[0] ? "first" : undefined}>
                {cells.map((cell, column) => (
                  <td key={column}>{cell}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {table.rows.length > count && (
        <button type="button" class="link" onClick={() => setCount(count + pageSize)}>
          Show more rows
        </button>
      )}
      <p class="caption">Percentages are of the samples whose value is known.</p>
    </>
  );
}
