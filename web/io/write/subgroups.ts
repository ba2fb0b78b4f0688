import { batchesFollowed } from "../../engine/batch/followed.ts";
import { evidenceFor, type Judging } from "../../engine/subgroups/evidence.ts";
import type { Stability, Subgroups, TestResult, Validation } from "../../engine/subgroups/results.ts";
import { clusterNumbers, sidesOf } from "../../engine/subgroups/sides.ts";
import { tableOf, type Cell, type Table } from "./csv.ts";

function effectColumns<Row>(
  prefix: string,
  of: (row: Row) => TestResult,
): Record<string, (row: Row) => Cell> {
  return {
    [`${prefix}effect`]: (row) => of(row).effect.value,
    [`${prefix}effect_lower`]: (row) => of(row).effect.lower,
    [`${prefix}effect_upper`]: (row) => of(row).effect.upper,
    [`${prefix}known_left`]: (row) => of(row).knownLeft,
    [`${prefix}known_right`]: (row) => of(row).knownRight,
  };
}

export function associationsTable(result: Subgroups, judging: Judging): Table {
  const { splits, associations } = result;
  const followed = batchesFollowed(result, judging);
  const splitNamed = new Map(splits.map((split) => [split.name, split]));
  const rows = associations.map((association) => ({ ...splitNamed.get(association.split), ...association }));
  return tableOf(rows, {
    split: (row) => row.split,
    n_left: (row) => row.nLeft,
    n_right: (row) => row.nRight,
    height: (row) => row.height,
    outcome: (row) => row.outcome,
    test: (row) => row.test,
    statistic: (row) => row.statistic,
    p: (row) => row.p,
    p_adjusted: (row) => row.pAdjusted,
    p_study: (row) => row.pStudy,
    p_permutation: (row) => row.pPermutation,
    p_fdr: (row) => row.pFdr,
    evidence: (row) => evidenceFor(row, judging),
    follows_batch: (row) =>
      followed
        .get(row.split)
        ?.map(({ variable }) => variable)
        .join(", "),
    effect_kind: (row) => row.effectKind,
    ...effectColumns("", (row: TestResult) => row),
    standardised: (row) => row.standardised.value,
    standardised_lower: (row) => row.standardised.lower,
    standardised_upper: (row) => row.standardised.upper,
    note: (row) => row.note,
  });
}

/** `clusters` holds 0 for a sample that lies outside the split. */
function clusterTable(samples: string[], clusters: Validation["clusters"]): Table {
  return {
    columns: ["sample", ...clusters.map(({ split }) => split)],
    rows: samples.map((sample, i) => [sample, ...clusters.map(({ cluster }) => cluster[i] || undefined)]),
  };
}

export function membershipTable({ samples, splits, tree }: Subgroups): Table {
  const clusters = splits.map((split) => ({
    split: split.name,
    cluster: clusterNumbers(samples.length, split, sidesOf(tree, split)),
  }));
  return clusterTable(samples, clusters);
}

export function stabilityTable({ splits, resamples }: Stability): Table {
  return tableOf(splits, {
    split: (row) => row.split,
    stability: (row) => row.stability,
    stability_left: (row) => row.left,
    stability_right: (row) => row.right,
    resamples: () => resamples,
  });
}

export function validationTable({ findings }: Validation): Table {
  type Row = Validation["findings"][number];
  return tableOf(findings, {
    split: (row) => row.discovery.split,
    outcome: (row) => row.discovery.outcome,
    effect_kind: (row) => row.discovery.effectKind,
    discovery_p: (row) => row.discovery.p,
    ...effectColumns("discovery_", (row: Row) => row.discovery),
    test: (row) => row.validation.test,
    p: (row) => row.validation.p,
    p_adjusted: (row) => row.pAdjusted,
    ...effectColumns("", (row: Row) => row.validation),
    same_direction: (row) => row.sameDirection,
    replicated: (row) => row.replicated,
    note: (row) => row.validation.note,
  });
}

export function validationMembershipTable({ samples, clusters }: Validation): Table {
  return clusterTable(samples, clusters);
}
