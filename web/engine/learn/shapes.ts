// The choices of the lesson on distance and linkage.
import type { DistanceName, LinkageName, Method } from "../methods.ts";

interface Shape extends Method {
  spread: number;
  /** Where a sample of group 0 or 1 lies, at a place from 0 to 1 along its group. */
  centre: (group: number, along: number) => number[];
}

export const shapes = {
  round: {
    label: "Round",
    help: "One group is higher in both genes.",
    spread: 0.9,
    centre: (group) => [4 + 4 * group, 4 + 4 * group],
  },
  bands: {
    label: "Long bands",
    help: "Each group is far longer than the gap between the two.",
    spread: 0.25,
    centre: (group, along) => [10 * along + 2 * group - 6, 10 * along - 2 * group - 4],
  },
  rays: {
    label: "Two ratios",
    help: "The groups differ in the ratio of the genes, and samples in overall level.",
    spread: 0.2,
    centre: (group, along) => [0.85 - 0.3 * group, 0.55 + 0.3 * group].map((part) => part * (2 + 10 * along)),
  },
} satisfies Record<string, Shape>;
export type ShapeName = keyof typeof shapes;

export const taughtDistances: DistanceName[] = ["euclidean", "manhattan", "cosine"];
export const taughtLinkages: LinkageName[] = ["ward.D2", "complete", "average", "single"];
