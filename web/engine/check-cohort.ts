// The core trusts its input, so a cohort that a program built by hand is checked here first.
import { limits, outcomeTypes, type Cohort, type Layer, type Outcome } from "./cohort.ts";

function checkLayer({ name, features, values }: Layer, samples: string[]): void {
  if (features.length === 0) throw new Error(`"${name}" has no features.`);
  if (values.length !== samples.length * features.length) {
    throw new Error(`"${name}" needs ${samples.length} × ${features.length} values, not ${values.length}.`);
  }
  if (values.length > limits.values) {
    throw new Error(`"${name}" has more than ${limits.values} values. Keep fewer features.`);
  }
  for (let i = 0; i < values.length; i++) {
    // Past this, sums of squares overflow.
    if (Math.abs(values[i]) > 1e100) {
      const place = `"${features[i % features.length]}" of sample "${samples[Math.floor(i / features.length)]}"`;
      throw new Error(`In "${name}", ${place} is ${values[i]}, which is too large to compute with.`);
    }
  }
}

function checkOutcome({ name, type, values, levels, events }: Outcome, samples: string[]): void {
  if (!outcomeTypes.includes(type)) throw new Error(`The outcome "${name}" has an unknown type, "${type}".`);
  const check = (column: Float64Array | undefined, valid: (value: number) => boolean, rule: string): void => {
    if (column?.length !== samples.length) throw new Error(`"${name}" needs one value for each sample.`);
    const bad = column.findIndex((value) => !Number.isNaN(value) && !valid(value));
    if (bad >= 0) throw new Error(`"${name}" is ${column[bad]} for sample "${samples[bad]}", but ${rule}.`);
  };
  check(values, Number.isFinite, "it must be finite");
  if (type === "survival") {
    check(values, (time) => time >= 0, "a follow-up time cannot be negative");
    check(events, (event) => event === 0 || event === 1, "an event must be 0 or 1");
  } else if (type !== "numeric") {
    const count = levels?.length ?? 0;
    if (type === "binary" && count > 2) throw new Error(`"${name}" is binary but has ${count} levels.`);
    check(values, (code) => Number.isInteger(code) && code >= 0 && code < count, `it has ${count} levels`);
  }
}

function checkDistinct(names: string[], kind: string): void {
  const seen = new Set<string>();
  const repeated = names.find((name) => seen.size === seen.add(name).size);
  if (repeated !== undefined) throw new Error(`The ${kind} "${repeated}" appears more than once.`);
}

export function checkCohort({ samples, layers, heldOut = [], outcomes, distances, tree }: Cohort): void {
  const count = samples.length;
  if (count < 2) throw new Error("A cohort needs at least two samples.");
  if (count > limits.samples) throw new Error(`There are ${count} samples; the limit is ${limits.samples}.`);
  if (outcomes.length > limits.outcomes) {
    throw new Error(`There are ${outcomes.length} outcomes; the limit is ${limits.outcomes}.`);
  }
  if (layers.length === 0 && !distances && !tree)
    throw new Error("There is no omics table, distance matrix or tree.");
  checkDistinct(samples, "sample");
  checkDistinct(
    outcomes.map(({ name }) => name),
    "outcome",
  );
  for (const layer of [...layers, ...heldOut]) checkLayer(layer, samples);
  for (const outcome of outcomes) checkOutcome(outcome, samples);
  if (tree && tree.height.length !== count - 1)
    throw new Error("The tree must have one tip for each sample.");
  if (distances?.some((distance) => !(distance >= 0 && distance <= 1e100))) {
    throw new Error("Every distance must be a finite number that is not negative.");
  }
}
