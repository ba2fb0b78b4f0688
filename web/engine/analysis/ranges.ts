// Lists of whole numbers as people write them, such as `2-6, 8`.

/** Distinct and ascending. Undefined unless the text is such a list, with every number from `least` to `most`. */
export function readRanges(text: string, least: number, most: number): number[] | undefined {
  const numbers = new Set<number>();
  for (const part of text.split(",")) {
    const [, from, to = from] = /^\s*(\d+)\s*(?:[-–]\s*(\d+)\s*)?$/.exec(part) ?? [];
    if (!(least <= Number(from) && Number(from) <= Number(to) && Number(to) <= most)) return undefined;
    for (let number = Number(from); number <= Number(to); number++) numbers.add(number);
  }
  return [...numbers].sort((a, b) => a - b);
}

export function writeRanges(numbers: number[]): string {
  const all = new Set(numbers);
  const sorted = [...all].sort((a, b) => a - b);
  const ends = sorted.filter((number) => !all.has(number + 1));
  const starts = sorted.filter((number) => !all.has(number - 1));
  return starts.map((start, i) => (start === ends[i] ? start : `${start}-${ends[i]}`)).join(", ");
}
