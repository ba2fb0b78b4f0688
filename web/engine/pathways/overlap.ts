// How many genes two files have in common, in numbers and in words.
import { counted } from "../preparation/notes.ts";
import { explainMismatch, type Side } from "./identifiers.ts";
import type { GeneSet } from "./knowledge.ts";
import type { Finder } from "./match.ts";

export interface Overlap {
  /** The file whose genes were looked for, and the layer or network that they were looked for in. */
  source: string;
  target: string;
  genes: number;
  matched: number;
  /** Of those, how many are more than one feature. */
  repeated: number;
  /** Set if almost none matched: the kind of identifier on each side, and what to do. */
  advice?: string;
}

/** Of the shorter list. Files with the same identifiers share far more. */
const almostNone = 0.02;

export function distinctGenes(sets: GeneSet[]): string[] {
  const genes = new Set<string>();
  for (const set of sets) for (const gene of set.genes) genes.add(gene);
  return [...genes];
}

/** `find` looks among the target's genes. */
export function overlapOf(source: Side, target: Side, find: Finder): Overlap {
  const found = source.genes.map((gene) => find(gene).length).filter((count) => count > 0);
  const isPoor = found.length <= almostNone * Math.min(source.genes.length, target.genes.length);
  return {
    source: source.name,
    target: target.name,
    genes: source.genes.length,
    matched: found.length,
    repeated: found.filter((count) => count > 1).length,
    advice: isPoor ? explainMismatch(source, target) : undefined,
  };
}

export function overlapNote({ source, target, genes, matched, repeated, advice }: Overlap): string {
  return (
    `${counted(matched)} of the ${counted(genes, "gene")} of "${source}" ${matched === 1 ? "is" : "are"} in "${target}".` +
    (repeated > 0 ? ` ${counted(repeated)} of them match more than once, and each match counts.` : "") +
    (advice ? ` ${advice}` : "")
  );
}
