// Recognises values that mislead a distance when used as given, and names the steps that would mend them.
import type { PreparationStep } from "../analysis/preparation.ts";
import type { Layer } from "../cohort.ts";
import type { Core } from "../core.ts";
import { counted } from "./notes.ts";

export type ValueProfile = ReturnType<Core["profileValues"]>;

export interface Advice {
  layer: string;
  kind: "counts" | "intensities" | "dominated";
  /** What was seen, and why it matters. */
  message: string;
  /** What the steps do, as an order: "Take log2". */
  remedy: string;
  steps: PreparationStep[];
}

/** Logarithms of measurements stay below this. */
const largestLogarithm = 50;
/** Unlogged measurements reach at least this many times their median. */
const skewedRatio = 20;
/** Sequencing counts reach down to here, while whole-number peak areas do not. */
const lowCount = 5;
/** "A few" features are at most so many, and at most this share of all. */
const few = { count: 25, share: 0.05 };

const rounded = (value: number): string => value.toLocaleString("en", { maximumSignificantDigits: 3 });

function scaleAdvice(layer: string, profile: ValueProfile, isPerMillion: boolean): Advice | undefined {
  const { minimum, maximum, typicalPositive, smallestPositive, wholeNumbers, zeros } = profile;
  if (!(minimum >= 0 && maximum > largestLogarithm && maximum >= skewedRatio * typicalPositive)) return;
  const seen = `a typical value is ${rounded(typicalPositive)} and the largest is ${rounded(maximum)}`;
  if (wholeNumbers && minimum <= lowCount && !isPerMillion) {
    return {
      layer,
      kind: "counts",
      message: `"${layer}" looks like raw counts: ${seen}. Sequencing depth and the most abundant features will decide the subgroups.`,
      remedy: "Take log2 of counts per million",
      steps: [
        { step: "cpm", layer },
        { step: "log2", layer },
      ],
    };
  }
  // Adding 1 would flatten values that are mostly smaller.
  const offset = zeros > 0 && typicalPositive < 1 ? { value: Number(smallestPositive.toPrecision(1)) } : {};
  return {
    layer,
    kind: "intensities",
    message: `"${layer}" looks like raw ${isPerMillion ? "counts per million" : "intensities"}: ${seen}. The most abundant features will decide the subgroups.`,
    remedy: "Take log2",
    steps: [{ step: "log2", layer, ...offset }],
  };
}

function dominanceAdvice({ name, features }: Layer, profile: ValueProfile): Advice | undefined {
  const { dominantFeatures, dominantShare, wholeNumbers, minimum, maximum } = profile;
  const count = dominantFeatures.length;
  const areFew = count > 0 && count <= Math.min(few.count, Math.max(1, few.share * features.length));
  const areLopsided = dominantShare >= Math.min(0.9, (3 * count) / features.length) && features.length > 1;
  // Scaling present-or-absent calls would only inflate the rarest.
  if (!areFew || !areLopsided || (wholeNumbers && maximum - minimum <= 1)) return;
  const named = Array.from(dominantFeatures.slice(0, 3), (j) => features[j]).join(", ");
  const which = `${count} of the ${counted(features.length)} features (${named}${count > 3 ? ", …" : ""})`;
  const share = `${Math.round(100 * dominantShare)}% of the squared distance between samples`;
  return {
    layer: name,
    kind: "dominated",
    message: `In "${name}", ${which} ${count === 1 ? "carries" : "carry"} ${share}. The others will hardly shape the subgroups.`,
    remedy: "Scale features to z-scores",
    steps: [{ step: "z-score", layer: name }],
  };
}

/** `profile` is that of the prepared layer, and `taken` are the steps behind it. */
export function adviceFor(layer: Layer, profile: ValueProfile, taken: PreparationStep[]): Advice | undefined {
  const has = (name: string): boolean => taken.some(({ step }) => step === name);
  if (has("z-score")) return undefined;
  return (
    (has("log2") ? undefined : scaleAdvice(layer.name, profile, has("cpm"))) ??
    dominanceAdvice(layer, profile)
  );
}
