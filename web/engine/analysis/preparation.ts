import * as v from "valibot";
import { limits } from "../cohort.ts";
import { isImputation, preparationSteps, type StepName } from "../preparation/steps.ts";
import { numberBetween, wholeNumber } from "./values.ts";

const step = <Name extends StepName, Setting extends v.ObjectEntries>(name: Name, setting: Setting) =>
  v.strictObject({
    step: v.literal(name),
    /** By default all layers, the held-out ones included, but for those that have such a step of their own. */
    layer: v.optional(v.string()),
    ...setting,
  });

export const defaultNeighbours = 10;

const layerStep = v.variant("step", [
  step("cpm", {}),
  step("max-missing", { value: numberBetween(0, 1) }),
  step("half-minimum", {}),
  /** `value` is added first: by default 1 if the layer has zeros, and otherwise nothing. */
  step("log2", { value: v.optional(numberBetween(0, 1e100)) }),
  step("min-variance", { value: numberBetween(0, 1e100) }),
  step("most-variable", { value: wholeNumber(1, limits.values) }),
  step("median", {}),
  step("knn", { value: v.optional(wholeNumber(1, limits.samples), defaultNeighbours) }),
  step("z-score", {}),
]);

export type PreparationStep = v.InferOutput<typeof layerStep>;

/** Steps of one kind replace each other: a layer has one logarithm, and one imputation. */
export function stepKind(name: StepName): string {
  return isImputation(name) ? "imputation" : preparationSteps[name].label;
}

const areDistinct = (steps: PreparationStep[]): boolean =>
  new Set(steps.map(({ step, layer }) => JSON.stringify([stepKind(step), layer]))).size === steps.length;

/** Keeps the samples whose outcome is known, has one of `levels`, and lies from `min` to `max`. */
const sampleFilter = v.strictObject({
  outcome: v.string(),
  levels: v.optional(v.array(v.string())),
  min: v.optional(v.number()),
  max: v.optional(v.number()),
});

export type SampleFilter = v.InferOutput<typeof sampleFilter>;

export const preparationSettings = v.strictObject({
  /** A sample must pass all of them. They run before the steps. */
  keepSamples: v.optional(v.array(sampleFilter), () => []),
  /** They run in the order of `preparationSteps`, whatever their order here. */
  steps: v.optional(
    v.pipe(v.array(layerStep), v.check(areDistinct, "a layer takes each step once, and one way of imputing")),
    () => [],
  ),
});

export type PreparationSettings = v.InferOutput<typeof preparationSettings>;

/** The steps that a layer goes through, in the order in which they run. */
export function stepsFor(steps: PreparationStep[], layer: string | undefined): PreparationStep[] {
  const ranked = [undefined, layer].flatMap((name) => steps.filter((step) => step.layer === name));
  const byKind = new Map(ranked.map((step) => [stepKind(step.step), step]));
  const order = Object.keys(preparationSteps);
  return [...byKind.values()].sort((a, b) => order.indexOf(a.step) - order.indexOf(b.step));
}

/** `steps` with `added`, each in place of any step of its kind for the same layer. */
export function withSteps(steps: PreparationStep[], added: PreparationStep[]): PreparationStep[] {
  const replaces = (a: PreparationStep, b: PreparationStep): boolean =>
    a.layer === b.layer && stepKind(a.step) === stepKind(b.step);
  return [...steps.filter((step) => !added.some((other) => replaces(other, step))), ...added];
}

export function stepValue(step: PreparationStep): number | undefined {
  return "value" in step ? step.value : undefined;
}
