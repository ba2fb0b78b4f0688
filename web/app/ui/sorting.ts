export type SortValue = string | number | undefined;

const collator = new Intl.Collator("en", { numeric: true });

const isMissing = (value: SortValue): boolean => value === undefined || value === "" || Number.isNaN(value);

function compare(a: SortValue, b: SortValue): number {
  if (typeof a === "number" && typeof b === "number") return a < b ? -1 : a > b ? 1 : 0;
  return collator.compare(String(a), String(b));
}

/** Stable, with missing values last in either direction. */
export function sortRows<Row>(
  rows: readonly Row[],
  valueOf: (row: Row) => SortValue,
  descending: boolean,
): Row[] {
  const keyed = rows.map((row) => ({ row, value: valueOf(row) }));
  const known = keyed.filter(({ value }) => !isMissing(value));
  known.sort((a, b) => (descending ? -1 : 1) * compare(a.value, b.value));
  return [...known, ...keyed.filter(({ value }) => isMissing(value))].map(({ row }) => row);
}
