import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import type { Description } from "../../engine/explain/results.ts";
import { formatCount } from "../../figures/common/format.ts";
import type { ColouredGroup } from "../../figures/groups/columns.ts";
import { descriptionKeys, drawDescription } from "../../figures/groups/description.ts";
import { descriptionTable } from "../../io/write/figures.ts";
import { Figure } from "../ui/Figure.tsx";
import "./OutcomePlots.css";

export interface OutcomePlot {
  name: string;
  /** Absent for what has a test but nothing to draw, such as a held-out layer. */
  description?: Description;

  /** One line above the plot. */
  verdict?: ComponentChildren;
  /** Its test, under the plot. */
  caption: ComponentChildren;
}

interface OutcomePlotsProps {
  plots: OutcomePlot[];
  groups: readonly ColouredGroup[];
}

const pageSize = 24;

export function DescriptionFigure({
  description,
  groups,
}: {
  description: Description;
  groups: readonly ColouredGroup[];
}): JSX.Element {
  return (
    <Figure
      label={`${description.name} by cluster`}
      inputs={[description, groups]}
      saved={{ heading: description.name }}
      table={() => descriptionTable(groups, description)}
      draw={(parent, width) => drawDescription(parent, { description, groups, width })}
    />
  );
}

export function OutcomePlots({ plots, groups }: OutcomePlotsProps): JSX.Element {
  const [count, setCount] = useState(pageSize);
  if (plots.length === 0) return <p class="muted">No outcomes were tested.</p>;
  const shown = plots.slice(0, count);
  const drawn = new Set<string | undefined>(shown.map(({ description }) => description?.kind));
  return (
    <>
      <div class="outcome-plots" style={{ "--least-width": `${Math.max(232, 60 + 44 * groups.length)}px` }}>
        {shown.map(({ name, description, verdict, caption }) => (
          <article key={name} aria-label={name} class={description?.kind === "survival" ? "wide" : undefined}>
            <h3 title={name}>{name}</h3>
            {verdict && <p class="row spread">{verdict}</p>}
            {description && <DescriptionFigure description={description} groups={groups} />}
            <div class="caption">{caption}</div>
          </article>
        ))}
      </div>
      {plots.length > count && (
        <button type="button" class="link" onClick={() => setCount(count + pageSize)}>
          Show more outcomes ({formatCount(plots.length - count)} left)
        </button>
      )}
      <p class="caption">
        {Object.entries(descriptionKeys)
          .flatMap(([kind, key]) => (drawn.has(kind) ? [key] : []))
          .join(" ")}
      </p>
    </>
  );
}
