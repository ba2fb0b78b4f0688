// CRC-32 notices damage and mix-ups, not forgery, and unlike Web Crypto it works over plain HTTP.
import { strToU8 } from "fflate";
import type { Cohort } from "../../engine/cohort.ts";
import { crc32, finishEntry, summingEntry } from "../../engine/crc32.ts";

const pieceSize = 1 << 22;

export function bytesOf({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array<ArrayBuffer> {
  return new Uint8Array(buffer as ArrayBuffer, byteOffset, byteLength);
}

export async function* piecesOf(data: Blob): AsyncGenerator<Uint8Array> {
  for (let at = 0; at < data.size; at += pieceSize) {
    yield new Uint8Array(await data.slice(at, at + pieceSize).arrayBuffer());
  }
}

export async function fileChecksum(data: Blob): Promise<number> {
  const entry = summingEntry();
  for await (const piece of piecesOf(data)) entry.push(piece);
  return finishEntry(entry);
}

/** A NaN's bits differ between processors, so a missing value is summed as a number that no cohort holds. */
function* numberPieces(values: Float64Array | Int32Array = new Int32Array()): Generator<Uint8Array> {
  for (let at = 0; at < values.length; at += pieceSize) {
    const piece = new Float64Array(values.subarray(at, at + pieceSize));
    for (let i = 0; i < piece.length; i++) if (Number.isNaN(piece[i])) piece[i] = Number.MAX_VALUE;
    yield bytesOf(piece);
  }
}

function* cohortPieces({ samples, layers, heldOut = [], outcomes, distances, tree }: Cohort) {
  const omics = [...layers, ...heldOut];
  yield strToU8(
    JSON.stringify([
      samples,
      layers.length,
      omics.map(({ name, features }) => [name, features]),
      outcomes.map(({ name, type, levels = [] }) => [name, type, levels]),
    ]),
  );
  for (const values of [
    ...omics.map(({ values }) => values),
    ...outcomes.flatMap(({ values, events }) => [values, events]),
    ...[distances, tree?.left, tree?.right, tree?.height],
  ]) {
    yield* numberPieces(values);
  }
}

/** Tells whether files were read into the same samples and values. It is part of the format, so it must not change. */
export function cohortChecksum(cohort: Cohort): number {
  return crc32(cohortPieces(cohort));
}
