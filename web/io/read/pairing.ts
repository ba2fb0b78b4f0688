// Pairs samples by identifier. A looser rule applies only to what is left, and only where it is unambiguous.

interface Rule {
  /** What it overlooks. */
  name: string;
  key: (id: string) => string;
}

const tidy = (id: string): string =>
  id
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}+]+/gu, ".")
    .replace(/^x(?=[\d.])/, "");

/** Drops punctuation except between digits, where it keeps 1-11 apart from 11-1. */
const compact = (id: string): string => tidy(id).replace(/(?<!\d)\.|\.(?!\d)/g, "");
const unpadded = (id: string): string =>
  compact(id.replace(/^(\d+)\.0$/, "$1")).replace(/(?<!\d)0+(?=\d)/g, "");
const withoutPath = (id: string): string =>
  id
    .replace(/^.*[/\\]/, "")
    .replace(/([._]?(sorted|aligned[\w.]*))?\.(bam|sam|cram|cel|fastq|raw|mzml)(\.gz)?$/i, "");

const isBarcode = (id: string): boolean => /^tcga[-._ ]\w\w[-._ ]\w{4}([-._ ]\d\d.*)?$/i.test(id);
const barcodeTo = (length: number) => (id: string) => (isBarcode(id) ? tidy(id).slice(0, length) : id);

const rules: Rule[] = [
  { name: "", key: (id) => id },
  { name: "case, punctuation and R's X prefix", key: tidy },
  { name: "spaces and punctuation", key: compact },
  { name: "leading zeros", key: unpadded },
  { name: "folders and file endings", key: (id) => compact(withoutPath(id)) },
  { name: "the ends of TCGA barcodes", key: barcodeTo(16) },
  { name: "the ends of TCGA barcodes", key: barcodeTo(15) },
];

export function patientOfBarcode(id: string): string | undefined {
  return isBarcode(id) ? barcodeTo(12)(id) : undefined;
}

/** A key on which any two identifiers that could pair agree. */
export function loosestKey(id: string): string {
  return patientOfBarcode(id) ?? unpadded(withoutPath(id));
}

export interface Pairing {
  /** For each sample, the index of its identifier, or −1. */
  matches: Int32Array;
  paired: number;
  rules: string[];
}

/** Each key's index, or −1 if several have it. */
function indexByKey(
  ids: readonly string[],
  indices: number[],
  key: (id: string) => string,
): Map<string, number> {
  const found = new Map<string, number>();
  for (const index of indices) {
    const text = key(ids[index]);
    if (text !== "") found.set(text, found.has(text) ? -1 : index);
  }
  return found;
}

/** With `shared`, several samples may pair with the barcode of their patient. */
export function pairIdentifiers(samples: readonly string[], ids: readonly string[], shared = false): Pairing {
  const matches = new Int32Array(samples.length).fill(-1);
  const used = new Set<string>();
  let waiting = [...samples.keys()];
  let free = [...ids.keys()];
  const settle = (name: string): void => {
    const left = waiting.filter((sample) => matches[sample] < 0);
    if (name && left.length < waiting.length) used.add(name);
    const taken = new Set(matches);
    [waiting, free] = [left, free.filter((index) => !taken.has(index))];
  };
  for (const { name, key } of rules) {
    if (waiting.length === 0 || free.length === 0) break;
    const offered = indexByKey(ids, free, key);
    for (const [text, sample] of indexByKey(samples, waiting, key)) {
      if (sample >= 0) matches[sample] = offered.get(text) ?? -1;
    }
    settle(name);
  }
  // One side must name the patient alone: a tumour and a normal sample are not the same sample.
  const patient = barcodeTo(12);
  const isPatient = (id: string): boolean => isBarcode(id) && id.length === 12;
  const offered = indexByKey(ids, shared ? [...ids.keys()].filter((i) => isPatient(ids[i])) : [], patient);
  const [alone, lone] = [indexByKey(samples, waiting, patient), indexByKey(ids, free, patient)];
  for (const sample of waiting.filter((index) => isBarcode(samples[index]))) {
    const key = patient(samples[sample]);
    const only = alone.get(key) === sample ? (lone.get(key) ?? -1) : -1;
    const fits = only >= 0 && (isPatient(samples[sample]) || isPatient(ids[only]));
    matches[sample] = fits ? only : (offered.get(key) ?? -1);
  }
  settle("TCGA sample against patient barcodes");
  return { matches, paired: samples.length - waiting.length, rules: [...used] };
}

/** Pairs through a column in which samples may share a value, such as their patient's identifier. */
export function pairThrough(links: readonly string[], ids: readonly string[]): Pairing {
  const distinct = [...new Set(links)];
  const { matches: found, rules } = pairIdentifiers(distinct, ids);
  const byLink = new Map(distinct.map((link, i) => [link, found[i]]));
  const matches = Int32Array.from(links, (link) => byLink.get(link)!);
  return { matches, paired: matches.filter((match) => match >= 0).length, rules };
}

export function repeatedIn(names: readonly string[]): string[] {
  const seen = new Set<string>();
  return [...new Set(names.filter((name) => seen.size === seen.add(name).size))];
}

/** Numbers the later uses of a name: "TP53", "TP53 (2)". */
export function madeDistinct(names: readonly string[]): string[] {
  const taken = new Set(names);
  const uses = new Map<string, number>();
  return names.map((name) => {
    let use = (uses.get(name) ?? 0) + 1;
    while (use > 1 && taken.has(`${name} (${use})`)) use++;
    uses.set(name, use);
    return use === 1 ? name : `${name} (${use})`;
  });
}
