// JSON that keeps every number: typed arrays go into one block of bytes, and NaN, ±∞ and −0 are spelled out.
import * as v from "valibot";
import { wholeNumber } from "../../engine/analysis/values.ts";
import { bytesOf } from "./checksum.ts";

const arrayTypes = { float64: Float64Array, int32: Int32Array, int16: Int16Array };
const typeNames = Object.keys(arrayTypes) as (keyof typeof arrayTypes)[];

const spelledNumber = v.object({ $number: v.picklist(["NaN", "Infinity", "-Infinity", "-0"]) });
const arrayPlace = v.object({
  $array: v.picklist(typeNames),
  offset: wholeNumber(0, 2 ** 31),
  length: wholeNumber(0, 2 ** 31),
});

export function encodeNumbers(document: unknown): { json: string; arrays: Blob } {
  const parts: Uint8Array<ArrayBuffer>[] = [];
  let end = 0;
  const json = JSON.stringify(document, (_, value: unknown) => {
    if (Object.is(value, -0)) return { $number: "-0" };
    if (typeof value === "number" && !Number.isFinite(value)) return { $number: String(value) };
    if (!ArrayBuffer.isView(value)) return value;
    const $array = typeNames.find((name) => value instanceof arrayTypes[name]);
    const place = { $array, offset: end, length: (value as Int16Array).length };
    parts.push(bytesOf(value));
    end += value.byteLength;
    return place;
  });
  return { json, arrays: new Blob(parts) };
}

export function decodeNumbers(json: string, arrays: Uint8Array): unknown {
  let end = 0;
  return JSON.parse(json, (_, value: unknown) => {
    if (typeof value !== "object" || value === null) return value;
    if ("$number" in value) return Number(v.parse(spelledNumber, value).$number);
    if (!("$array" in value)) return value;
    const { $array, offset, length } = v.parse(arrayPlace, value);
    const size = length * arrayTypes[$array].BYTES_PER_ELEMENT;
    // Counting what is taken keeps overlapping arrays from multiplying the memory.
    end += size;
    if (Math.max(end, offset + size) > arrays.length) throw new Error("an array lies outside arrays.bin");
    return new arrayTypes[$array](new Uint8Array(arrays.subarray(offset, offset + size)).buffer);
  });
}
