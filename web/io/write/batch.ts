import { versionLabel, type BatchCheck } from "../../engine/batch/results.ts";
import type { Judging } from "../../engine/subgroups/evidence.ts";
import type { Subgroups } from "../../engine/subgroups/results.ts";
import { tableOf, type Table } from "./csv.ts";

const variableRows = (checks: BatchCheck[]) =>
  checks.flatMap((check) => check.variables.map((variable) => ({ ...variable, check })));

/** A row for each version of the matrix and each variable. */
export function batchTable(checks: BatchCheck[]): Table {
  return tableOf(variableRows(checks), {
    matrix: ({ check }) => versionLabel(check),
    variable: ({ outcome }) => outcome.name,
    is_batch: ({ isBatch }) => isBatch,
    samples: ({ known }) => known,
    groups: ({ groups }) => groups || undefined,
    dsc: ({ dsc }) => dsc,
    pc_silhouette: ({ silhouette }) => silhouette,
    pc_r2_max: ({ mostR2 }) => mostR2,
    note: ({ note }) => note,
  });
}

/** The same for each component alone. */
export function componentsTable(checks: BatchCheck[]): Table {
  const rows = variableRows(checks).flatMap((row) => Array.from(row.r2.keys(), (c) => ({ ...row, c })));
  return tableOf(rows, {
    matrix: ({ check }) => versionLabel(check),
    variable: ({ outcome }) => outcome.name,
    component: ({ c }) => c + 1,
    variance_share: ({ check, c }) => check.shares[c],
    r2: ({ r2, c }) => r2[c],
    silhouette: ({ silhouettes, c }) => silhouettes[c],
  });
}

/** A row for each split and batch variable. */
export function batchSplitsTable({ batchTests = [] }: Subgroups, { threshold }: Judging): Table {
  return tableOf(batchTests, {
    split: (row) => row.split,
    variable: (row) => row.variable,
    test: (row) => row.test,
    p: (row) => row.p,
    p_adjusted: (row) => row.pAdjusted,
    follows: (row) => row.pAdjusted <= threshold,
    effect_kind: (row) => row.effectKind,
    effect: (row) => row.effect.value,
    note: (row) => row.note,
  });
}
