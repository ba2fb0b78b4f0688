// CRC-32, as in zip and PNG files.
import { ZipPassThrough } from "fflate";

/** fflate offers its CRC only through a zip entry. */
export function summingEntry(): ZipPassThrough {
  return Object.assign(new ZipPassThrough(""), { ondata: () => undefined });
}

/** Ends a zip entry, which settles its checksum. */
export function finishEntry(entry: Pick<ZipPassThrough, "push" | "crc">): number {
  entry.push(new Uint8Array(), true);
  return entry.crc >>> 0;
}

export function crc32(pieces: Iterable<Uint8Array>): number {
  const entry = summingEntry();
  for (const piece of pieces) entry.push(piece);
  return finishEntry(entry);
}
