import type { Cohort, Layer } from "../cohort.ts";

/** The layers that samples are clustered on, then the held-out ones. */
export function allLayers({ layers, heldOut = [] }: Cohort): Layer[] {
  return [...layers, ...heldOut];
}

export function findLayer(cohort: Cohort, name: string): Layer {
  const layers = allLayers(cohort);
  const found = layers.find((layer) => layer.name === name);
  if (found) return found;
  const names = layers.map((layer) => layer.name).join(", ");
  throw new Error(`There is no layer called "${name}". The layers are: ${names || "none"}.`);
}
