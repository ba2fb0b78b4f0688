import type { JSX } from "preact";
import type { Metric } from "../../engine/compare/metrics.ts";
import { Field } from "../ui/fields.tsx";

interface MetricFieldProps {
  label: string;
  /** Until there is a metric, whose own help then shows. */
  hint?: string;
  metrics: Metric[];
  /** Without one, the field offers to add a metric. */
  value?: Metric;
  onChange: (metric: Metric) => void;
}

/** One of the metrics, with those of the outcomes set apart. */
export function MetricField({ label, hint, metrics, value, onChange }: MetricFieldProps): JSX.Element {
  const group = (title: string, members: Metric[]): JSX.Element | false =>
    members.length > 0 && (
      <optgroup label={title}>
        {members.map(({ key, label, help }) => (
          <option key={key} value={key} title={help}>
            {label}
          </option>
        ))}
      </optgroup>
    );
  function choose(select: HTMLSelectElement): void {
    const metric = metrics.find(({ key }) => key === select.value);
    if (!value) select.value = "";
    if (metric) onChange(metric);
  }
  return (
    <Field label={label} hint={value?.help ?? hint}>
      {(attributes) => (
        <select {...attributes} value={value?.key ?? ""} onChange={(event) => choose(event.currentTarget)}>
          {!value && <option value="">Choose a metric…</option>}
          {group(
            "The clusters",
            metrics.filter(({ outcome }) => outcome === undefined),
          )}
          {group(
            "Outcomes",
            metrics.filter(({ outcome }) => outcome !== undefined),
          )}
        </select>
      )}
    </Field>
  );
}
