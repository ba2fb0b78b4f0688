import type { Cohort, Layer } from "../../web/engine/cohort.ts";
import { toCsv, type Cell } from "../../web/io/write/csv.ts";

export function layerCsv(samples: string[], { features, values }: Layer): string {
  const row = (i: number) => values.subarray(i * features.length, (i + 1) * features.length);
  return toCsv({ columns: ["sample", ...features], rows: samples.map((sample, i) => [sample, ...row(i)]) });
}

/** A survival outcome NAME becomes the columns NAME_days and NAME_event. */
export function clinicalCsv({ samples, outcomes }: Cohort): string {
  const columns = outcomes.flatMap(({ name, values, levels, events }): [string, Cell[]][] =>
    events
      ? [
          [`${name}_days`, [...values]],
          [`${name}_event`, [...events]],
        ]
      : [[name, Array.from(values, (value) => (levels ? levels[value] : value))]],
  );
  return toCsv({
    columns: ["sample", ...columns.map(([name]) => name)],
    rows: samples.map((sample, i) => [sample, ...columns.map(([, cells]) => cells[i])]),
  });
}

export function cohortFiles(cohort: Cohort): { "omics.csv": string; "clinical.csv": string } {
  return { "omics.csv": layerCsv(cohort.samples, cohort.layers[0]), "clinical.csv": clinicalCsv(cohort) };
}
