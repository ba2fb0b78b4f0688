// What the subgroup figure shows.
import { group } from "d3";
import { batchesFollowed } from "../../engine/batch/followed.ts";
import { evidenceFor, type Evidence, type Judging } from "../../engine/subgroups/evidence.ts";
import type {
  Association,
  BatchTest,
  LayerHeatmap,
  Split,
  SplitStability,
  Stability,
  Subgroups,
} from "../../engine/subgroups/results.ts";
import type { Track } from "./tracks.ts";

export interface TreeLook {
  /** Which merges are drawn. What hangs below them becomes a wedge. */
  detail: "all" | "valid" | "significant";
  branches: "rectangular" | "triangular";
  shading: boolean;
  clusterNumbers: boolean;
}

export const defaultLook: TreeLook = {
  detail: "all",
  branches: "rectangular",
  shading: false,
  clusterNumbers: false,
};

export interface Selected {
  split: string;
  outcome?: string;
}

/** A feature is named within its layer. */
export type Found = { sample: string } | { layer: string; feature: string };

export interface Unabridged {
  /** Also makes room to name every sample in view and every feature of the heatmaps. */
  everyName: boolean;
}

export interface Scene {
  result: Subgroups;
  judging: Judging;
  tracks: Track[];
  heatmaps: LayerHeatmap[];
  look: TreeLook;
  stability?: Stability;
  selected?: Selected;
  found?: Found;
  /** Draws the line that cuts the tree into this many groups. */
  cutGroups?: number;
  /** For a saved figure, where nothing can be pointed at: it grows rather than shorten a name. */
  unabridged?: Unabridged;
}

export interface Mark {
  association: Association;
  evidence: Exclude<Evidence, "none">;
}

export interface MarkedSplit extends Split {
  /** The strongest of its marks. */
  evidence: Evidence;
  /** Findings first, each kind from the smallest p-value. */
  marks: Mark[];
  /** The batch variables that it follows. */
  batches: BatchTest[];
  stability?: SplitStability;
}

export function markSplits({ result, judging, stability }: Scene): MarkedSplit[] {
  const marks: Mark[] = [];
  for (const association of result.associations) {
    const evidence = evidenceFor(association, judging);
    if (evidence !== "none") marks.push({ association, evidence });
  }
  marks.sort(strongestFirst);
  const marksAt = group(marks, ({ association }) => association.split);
  const stabilityOf = new Map(stability?.splits.map((entry) => [entry.split, entry]));
  const followed = batchesFollowed(result, judging);
  return result.splits.map((split) => {
    const marks = marksAt.get(split.name) ?? [];
    return {
      ...split,
      marks,
      batches: followed.get(split.name) ?? [],
      evidence: marks[0]?.evidence ?? "none",
      stability: stabilityOf.get(split.name),
    };
  });
}

export function strongestFirst(a: Mark, b: Mark): number {
  return Number(a.evidence === "weak") - Number(b.evidence === "weak") || a.association.p - b.association.p;
}

/** Where a split begins, where its sides meet and where it ends, in samples from the left. */
export function edgesOf({ start, nLeft, nRight }: Split): [number, number, number] {
  return [start, start + nLeft, start + nLeft + nRight];
}
