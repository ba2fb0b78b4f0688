// Which samples each layer has, from a reading's report.
import type { LayerOverlap } from "../../engine/fusion/results.ts";
import { pairIdentifiers } from "./pairing.ts";
import type { ReadingReport } from "./report.ts";

export function layerOverlap({ files: all, samples: common }: ReadingReport): LayerOverlap {
  const files = all.filter(({ role, refusal, pairing }) => role === "omics" && !refusal && pairing);
  const others: { id: string; has: boolean[] }[] = [];
  for (const [f, { pairing }] of files.entries()) {
    const { unused } = pairing!;
    const { matches } = pairIdentifiers(
      unused,
      others.map(({ id }) => id),
    );
    for (const [i, id] of unused.entries()) {
      const at = matches[i] >= 0 ? matches[i] : others.push({ id, has: files.map(() => false) }) - 1;
      others[at].has[f] = true;
    }
  }
  const groups = new Map<string, LayerOverlap["partial"][number]>();
  // A sample that every file has was left out for another reason, which the report gives.
  for (const { id, has } of others.filter((other) => other.has.includes(false))) {
    if (!groups.get(has.join())?.samples.push(id)) groups.set(has.join(), { has, samples: [id] });
  }
  const partial = [...groups.values()].sort((a, b) => b.samples.length - a.samples.length);
  const count = (wanted: (has: boolean[]) => boolean): number =>
    partial.reduce((sum, { has, samples }) => sum + (wanted(has) ? samples.length : 0), 0);
  return {
    files: files.map(({ name }, f) => ({
      name,
      samples: common + count((has) => has[f]),
      cost: count((has) => has.every((own, other) => own === (other !== f))),
    })),
    common,
    partial,
  };
}
