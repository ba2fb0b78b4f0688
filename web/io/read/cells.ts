// What the text of one cell means.

export type Decimal = "point" | "comma";

const missing =
  /^(|na|n\/a|n\.a\.|-?nan|null|<na>|#n\/a|#na|#(div\/0|value|num|ref|null)!|#name\?|'--|\[(not [a-z]+|unknown|discrepancy|pending)\]|not (available|applicable|reported))$/i;

export function isMissing(text: string): boolean {
  return missing.test(text);
}

/** A mark for "no value" that could also be a value, as a minus is beside a plus. */
export function isPlaceholder(text: string): boolean {
  return /^(-{1,3}|[.?–—])$/.test(text);
}

/** Text that stands where a measurement would: a bound, an infinity, a failed detection. */
export function standsForNumber(text: string): boolean {
  return /^([<>≤≥~]=?\s*([-+]?[\d.,]+(e[-+]?\d+)?|l?lo[dq])|[-+]?(inf|infinity|∞|[\d.,]+e[-+]?\d+)|n\.?d\.?|bdl|bql|blq|b?lo[dq]|filtered)$/i.test(
    text,
  );
}

const shapes = {
  point: {
    plain: /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i,
    grouped: /^[-+]?[1-9]\d{0,2}([, '’]\d{3})+(\.\d+)?$/,
  },
  comma: {
    plain: /^[-+]?(\d+(,\d*)?|,\d+)(e[-+]?\d+)?$/i,
    grouped: /^[-+]?[1-9]\d{0,2}([. '’]\d{3})+(,\d+)?$/,
  },
};

function parsePlain(text: string, decimal: Decimal): number {
  const { plain, grouped } = shapes[decimal];
  if (plain.test(text)) return Number(decimal === "comma" ? text.replace(",", ".") : text);
  if (!grouped.test(text)) return NaN;
  return parsePlain(text.replace(decimal === "comma" ? /[. '’]/g : /[, '’]/g, ""), decimal);
}

/** The finite number that trimmed text spells, or NaN. */
export function parseNumber(text: string, decimal: Decimal): number {
  let value = parsePlain(text, decimal);
  if (Number.isNaN(value) && /[^ -~]|[)-]$/.test(text)) {
    const typed = text
      .replace(/[\uff01-\uff5e\u00a0\u2009\u202f]/g, (wide) => wide.normalize("NFKC"))
      .replace(/^[−–]/, "-")
      .replace(/^\(([\d.,]+)\)$|^(\d[\d.,]*)-$/, "-$1$2");
    value = parsePlain(typed, decimal);
  }
  return Number.isFinite(value) ? value : NaN;
}

/** Which mark a number's spelling proves to be the decimal one; "1,234" proves neither. */
export function decimalEvidence(text: string): Decimal | "unclear" | undefined {
  if (!/[.,]\d/.test(text)) return undefined;
  const [point, comma] = [parseNumber(text, "point"), parseNumber(text, "comma")];
  if (Number.isNaN(point)) return Number.isNaN(comma) ? undefined : "comma";
  return Number.isNaN(comma) ? "point" : "unclear";
}
