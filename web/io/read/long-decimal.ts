// Numbers of 16 to 18 digits, as programs write doubles at full precision, without making a string of each.

export const powersOfTen = Float64Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));

/** What rounding took from `product` = a × b (Dekker 1971). */
function productError(a: number, b: number, product: number): number {
  const split = 2 ** 27 + 1;
  const aHigh = split * a - (split * a - a);
  const bHigh = split * b - (split * b - b);
  const aLow = a - aHigh;
  const bLow = b - bHigh;
  return aHigh * bHigh - product + aHigh * bLow + aLow * bHigh + aLow * bLow;
}

/**
 * The digits from `from` to `to`, skipping a decimal mark, over 10 to the `decimals`, correctly rounded.
 * NaN if there are too many digits, or the result is too near halfway between two doubles to be sure.
 */
export function longDecimal(codes: Uint8Array, from: number, to: number, decimals: number): number {
  // Two 32-bit integers, whose arithmetic is quicker than that of doubles.
  let head = 0;
  let tail = 0;
  let tailDigits = 0;
  let at = from;
  for (; at < to && head < 1e8; at++) {
    if (codes[at] >= 48) head = (Math.imul(head, 10) + codes[at] - 48) | 0;
  }
  for (; at < to; at++) {
    if (codes[at] < 48) continue;
    tail = (Math.imul(tail, 10) + codes[at] - 48) | 0;
    tailDigits++;
  }
  if (tailDigits > 9) return NaN;
  const scale = powersOfTen[tailDigits];
  // The digits are exactly `whole` + `rest`, and the remainder of the division is exact too.
  const whole = head * scale;
  const rest = productError(head, scale, whole) + tail;
  const divisor = powersOfTen[decimals];
  const quotient = (whole + rest) / divisor;
  const back = quotient * divisor;
  const correction = (whole - back + rest - productError(quotient, divisor, back)) / divisor;
  const value = quotient + correction * (1 + 1e-9);
  return value === quotient + correction * (1 - 1e-9) ? value : NaN;
}
