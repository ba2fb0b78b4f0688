// Gives a second cohort the layers, features, outcomes and levels of the first. What it lacks becomes missing.
import type { Cohort, Layer, Outcome } from "../cohort.ts";

/** Finds a name as it is spelt or, where that leaves no doubt, in another letter case. */
function indexByName(names: string[]): (name: string) => number {
  const fold = (name: string): string => name.trim().toLowerCase();
  const exact = new Map(names.map((name, i) => [name, i]));
  const folded = new Map<string, number>();
  names.forEach((name, i) => folded.set(fold(name), folded.has(fold(name)) ? -1 : i));
  return (name) => exact.get(name) ?? folded.get(fold(name)) ?? -1;
}

/** From whichever of the second cohort's layers has most of the features. */
function alignLayer({ name, features }: Layer, { samples, layers, heldOut = [] }: Cohort): Layer {
  const values = new Float64Array(samples.length * features.length).fill(NaN);
  const [best] = [...layers, ...heldOut]
    .map((layer) => {
      const columns = features.map(indexByName(layer.features));
      return { layer, columns, found: columns.filter((column) => column >= 0).length };
    })
    .sort((a, b) => b.found - a.found || Number(b.layer.name === name) - Number(a.layer.name === name))
    .slice(0, 1) as ({ layer: Layer; columns: number[] } | undefined)[];
  if (best) {
    const { layer, columns } = best;
    for (let i = 0; i < samples.length; i++) {
      for (let k = 0; k < columns.length; k++) {
        if (columns[k] >= 0)
          values[i * columns.length + k] = layer.values[i * layer.features.length + columns[k]];
      }
    }
  }
  return { name, features, values };
}

function alignOutcome(
  first: Outcome,
  second: Outcome | undefined,
  count: number,
): { outcome: Outcome; note?: string } {
  const { name, levels } = first;
  if (!second || Boolean(second.events) !== Boolean(first.events)) {
    const values = new Float64Array(count).fill(NaN);
    const note = `The second cohort has no ${first.events ? "survival " : ""}outcome called "${name}".`;
    return { outcome: { ...first, values, events: first.events && values }, note };
  }
  const levelOf = indexByName(levels ?? []);
  const foreign = new Set<string>();
  const values = second.values.map((value) => {
    if (Number.isNaN(value)) return NaN;
    const text = second.levels?.[value] ?? String(value);
    const aligned = levels ? levelOf(text) : Number(text);
    if (levels ? aligned >= 0 : Number.isFinite(aligned)) return aligned;
    foreign.add(text);
    return NaN;
  });
  const listed = [...foreign].slice(0, 5).join(", ") + (foreign.size > 5 ? ", …" : "");
  const note = `In the second cohort "${name}" has values that the first lacks (${listed}); those samples are not tested.`;
  return { outcome: { ...first, values, events: second.events }, note: foreign.size > 0 ? note : undefined };
}

export interface Aligned {
  cohort: Cohort;
  /** What is wrong with an outcome, by its name. */
  outcomeNotes: Map<string, string>;
}

export function alignCohort(first: Cohort, second: Cohort): Aligned {
  const outcomeOf = indexByName(second.outcomes.map(({ name }) => name));
  const outcomes = first.outcomes.map((outcome) =>
    alignOutcome(outcome, second.outcomes[outcomeOf(outcome.name)], second.samples.length),
  );
  return {
    cohort: {
      samples: second.samples,
      layers: first.layers.map((layer) => alignLayer(layer, second)),
      heldOut: first.heldOut?.map((layer) => alignLayer(layer, second)),
      outcomes: outcomes.map(({ outcome }) => outcome),
    },
    outcomeNotes: new Map(outcomes.flatMap(({ outcome, note }) => (note ? [[outcome.name, note]] : []))),
  };
}
