// What the views share. Values are replaced, never changed in place.
import { signal } from "@preact/signals";
import { parseAnalysis, type Analysis } from "../engine/analysis/analysis.ts";
import type { Cohort } from "../engine/cohort.ts";

export const viewNames = ["data", "subgroups", "compare", "report", "learn"] as const;
export type ViewName = (typeof viewNames)[number];

export const view = signal<ViewName>("data");

/** The name of the open lesson. */
export const lesson = signal<string | undefined>(undefined);

/** As read from the files, before preparation. The page holds it, so it outlives any worker. */
export const cohort = signal<Cohort | undefined>(undefined);

export const analysis = signal<Analysis>(parseAnalysis());

export function updateAnalysis(changes: Partial<Analysis>): void {
  analysis.value = { ...analysis.peek(), ...changes };
}

export function updateSettings<
  Section extends "reading" | "preparation" | "pathways" | "modules" | "subgroups" | "compare",
>(section: Section, changes: Partial<Analysis[Section]>): void {
  updateAnalysis({ [section]: { ...analysis.peek()[section], ...changes } });
}

/** A clustering laid under the tree. It is drawn, never tested. */
export interface ClusterTrack {
  name: string;
  samples: string[];
  /** From 0. */
  labels: Int32Array;
}

export const clusterTracks = signal<ClusterTrack[]>([]);
