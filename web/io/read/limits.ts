import { limits } from "../../engine/cohort.ts";
import { counted, ReadError } from "./messages.ts";

/** For one file. */
export const fileLimits = {
  /** Leaves room for the names and annotations around the largest layer. */
  cells: limits.values * 1.05,
  textCells: 10_000_000,
  rows: 1_000_000,
  charactersInLine: 30_000_000,
  /** After unpacking. */
  textBytes: 2_500_000_000,
  /** After unpacking. A workbook is parsed whole, at about ten times this in memory. */
  workbookBytes: 200_000_000,
  workbookCells: 30_000_000,
} as const;

export function refuseSize(file: string, found: number, limit: number, unit: string, remedy: string): never {
  const about = counted(Number(found.toPrecision(2)), unit);
  throw new ReadError(
    `${file} is too large: about ${about}, where the limit is ${counted(limit, unit)}. ${remedy}`,
  );
}

/**
 * Refuses a file that is past a limit or, going by the `share` of it read so far, plainly will be. The
 * estimate waits for a fiftieth of the limit, by when it no longer rests on the first few lines.
 */
export function checkSize(file: string, used: number, share: number, limit: number, unit: string): void {
  if (used <= limit && (used < limit / 50 || used / share <= 1.25 * limit)) return;
  refuseSize(
    file,
    used / share,
    limit,
    unit,
    "Keep fewer features, such as the most variable, or fewer samples.",
  );
}
