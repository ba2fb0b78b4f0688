import type { Modules } from "../../engine/modules/results.ts";
import { tableOf, type Table } from "./csv.ts";

/** A row for each gene of each module. It can be read back as a file of gene sets. */
export function membersTable({ modules }: Modules): Table {
  const rows = modules.flatMap(({ name, genes, memberships }) =>
    genes.map((gene, i) => [gene, name, memberships[i]]),
  );
  return { columns: ["gene", "module", "membership"], rows };
}

export function modulesTable({ modules }: Modules): Table {
  return tableOf(modules, {
    module: ({ name }) => name,
    genes: ({ genes }) => genes.length,
    variance_share: ({ share }) => share,
  });
}

export function eigengenesTable({ eigengenes: { samples, columns, values } }: Modules): Table {
  const row = (i: number): Float64Array => values.subarray(i * columns.length, (i + 1) * columns.length);
  return { columns: ["sample", ...columns], rows: samples.map((sample, i) => [sample, ...row(i)]) };
}
