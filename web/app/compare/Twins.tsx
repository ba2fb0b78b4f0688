import type { JSX } from "preact";
import type { Point } from "../../figures/compare/points.ts";
import { axes, opened } from "./display.ts";
import { points } from "./ranking.ts";

const mostShown = 24;

/** Pipelines that find the same clusters cover one another in the scatter, so a click reaches only one. */
export function Twins({ point }: { point: Point }): JSX.Element | null {
  const metrics = Object.values(axes.value);
  const twins = points.value.filter(({ mean }) =>
    metrics.every(({ key }) => Math.abs(mean(key) - point.mean(key)) < 1e-9),
  );
  if (twins.length < 2) return null;
  return (
    <div class="row compare-chips" role="group" aria-label="Pipelines at this point">
      <span class="caption">{twins.length} pipelines lie at this point:</span>
      {twins.slice(0, mostShown).map(({ id, label }) => (
        <button key={id} type="button" aria-pressed={id === point.id} onClick={() => (opened.value = id)}>
          {label}
        </button>
      ))}
      {twins.length > mostShown && <span class="caption">The table has the rest.</span>}
    </div>
  );
}
