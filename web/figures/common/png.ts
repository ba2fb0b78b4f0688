import { strFromU8, strToU8, zlibSync } from "fflate";
import { crc32 } from "../../engine/crc32.ts";

export const bigEndian = (word: number): Uint8Array =>
  Uint8Array.of(word >>> 24, word >>> 16, word >>> 8, word);

export function chunk(type: string, content: Uint8Array): Uint8Array[] {
  const body = [strToU8(type), content];
  return [bigEndian(content.length), ...body, bigEndian(crc32(body))];
}

/** Rows of `ImageData` words as a data address, without a canvas. */
export function pngAddress(pixels: Int32Array, width: number): string {
  const [height, stride] = [pixels.length / width, 4 * width];
  // Each row begins with a byte for its filter, and 0 is none.
  const rows = new Uint8Array(height * (stride + 1));
  for (let row = 0; row < height; row++) {
    rows.set(new Uint8Array(pixels.buffer, pixels.byteOffset + row * stride, stride), row * (stride + 1) + 1);
  }
  const [depth, withAlpha] = [8, 6];
  const parts = [
    strToU8("\x89PNG\r\n\x1a\n", true),
    ...chunk("IHDR", Uint8Array.of(...bigEndian(width), ...bigEndian(height), depth, withAlpha, 0, 0, 0)),
    ...chunk("IDAT", zlibSync(rows)),
    ...chunk("IEND", new Uint8Array()),
  ];
  return `data:image/png;base64,${btoa(parts.map((part) => strFromU8(part, true)).join(""))}`;
}
