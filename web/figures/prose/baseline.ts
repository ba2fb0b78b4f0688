// A paper's table of baseline characteristics, with rounded numbers.
import type { Description, SampleGroup, Spread, SurvivalCurve } from "../../engine/explain/results.ts";
import { testLabel } from "../../engine/subgroups/evidence.ts";
import type { Association } from "../../engine/subgroups/results.ts";
import type { RuleName } from "../../engine/methods.ts";
import { formatCount, formatNumber, formatP, formatPercent, noValue } from "../common/format.ts";
import { capitalised, ruledP } from "./association.ts";

export interface BaselineTable {
  columns: string[];
  /** A variable's name is only in the first of its rows. */
  rows: string[][];
}

const share = (count: number, known: number): string =>
  known > 0 ? `${formatCount(count)} (${formatPercent(count / known)})` : noValue;

function medianTime({ known, median: { value, lower, upper } }: SurvivalCurve): string {
  const reached = (time: number): string => (Number.isNaN(time) ? "not reached" : formatNumber(time));
  if (known === 0) return noValue;
  return Number.isNaN(lower) ? reached(value) : `${reached(value)} (${reached(lower)} to ${reached(upper)})`;
}

/** Precise to a tenth of the spread or better, so that sodium of 139.6 and 140.4 are not both 140. */
function spreadCells({ known, mean, sd, median, lowerQuartile, upperQuartile }: Spread): [string, string] {
  if (known === 0) return [noValue, noValue];
  const magnitude = (value: number): number => Math.floor(Math.log10(Math.abs(value)));
  const digits = sd > 0 ? Math.min(12, Math.max(3, 2 + magnitude(mean) - magnitude(sd))) : 3;
  const [centre, middle, from, to] = [mean, median, lowerQuartile, upperQuartile].map((value) =>
    formatNumber(value, digits),
  );
  return [`${centre} (${formatNumber(sd)})`, `${middle} (${from} to ${to})`];
}

/** Each row is a statistic's name, and then its value in each group. */
function statistics(description: Description): string[][] {
  if (description.kind === "levels") {
    const { levels, groups } = description;
    return levels.map((level, i) => [
      `${level}, n (%)`,
      ...groups.map(({ counts, known }) => share(counts[i], known)),
    ]);
  }
  if (description.kind === "survival") {
    return [
      ["Events, n (%)", ...description.groups.map(({ totalEvents, known }) => share(totalEvents, known))],
      ["Median time (95% CI)", ...description.groups.map(medianTime)],
    ];
  }
  const cells = description.groups.map(spreadCells);
  return ["Mean (SD)", "Median (quartiles)"].map((name, row) => [name, ...cells.map((cell) => cell[row])]);
}

/** `tested` adds a split's tests, with the p-value that its rule judges by. */
export function baselineTable(
  groups: readonly SampleGroup[],
  descriptions: Description[],
  tested?: { associations: Association[]; rule: RuleName },
): BaselineTable {
  const tests = new Map(tested?.associations.map((association) => [association.outcome, association]));
  const testColumns = tested ? ["Test", "p", capitalised(ruledP[tested.rule].label)] : [];

  function testCells(association: Association | undefined): string[] {
    if (!tested || !association || Number.isNaN(association.p)) return testColumns.map(() => "");
    return [
      testLabel(association.test),
      formatP(association.p),
      formatP(ruledP[tested.rule].of(association)),
    ];
  }
  const rows = descriptions.flatMap((description) => {
    const missing = groups.map(({ samples }, g) => samples.length - description.groups[g].known);
    const lines = [
      ...statistics(description),
      ...(missing.some(Boolean) ? [["Missing, n", ...missing.map(formatCount)]] : []),
    ];
    return lines.map((line, i) => [
      i === 0 ? description.name : "",
      ...line,
      ...testCells(i === 0 ? tests.get(description.name) : undefined),
    ]);
  });
  const groupColumns = groups.map(({ name, samples }) => `${name} (n = ${formatCount(samples.length)})`);
  return { columns: ["Characteristic", "Statistic", ...groupColumns, ...testColumns], rows };
}
