// Turns clinical columns into outcomes, by their inferred types and the user's choices.
import {
  testedTypes,
  type ColumnType,
  type ReadingSettings,
  type SurvivalSettings,
} from "../../engine/analysis/reading.ts";
import type { Outcome } from "../../engine/cohort.ts";
import { holdsMeasurements, inCohort, inferType, type Column, type Inference } from "./column.ts";
import { orderedLevels, sortLevels } from "./levels.ts";
import { listed, quoted, type Log } from "./messages.ts";
import type { ColumnReport, SurvivalReport } from "./report.ts";
import { Strays } from "./strays.ts";
import { followUpFor, proposeSurvival } from "./survival-pairs.ts";
import { buildSurvival, type SurvivalColumns } from "./survival.ts";
import type { SampleTable } from "./table.ts";

type TestedType = (typeof testedTypes)[number];
const isTested = (type: ColumnType): type is TestedType => (testedTypes as readonly string[]).includes(type);

export interface Outcomes {
  outcomes: Outcome[];
  columns: ColumnReport[];
  survival: SurvivalReport[];
}

function chooseType(column: Column, required: boolean): Inference {
  const { choice, distinct } = column;
  if (choice?.type && choice.type !== "feature") return { type: choice.type };
  if (choice?.levels) return { type: choice.levels.length > 2 ? "ordinal" : "binary" };
  const inferred = inferType(column);
  const inThisCohort = new Set(inCohort(column, column.texts, "").filter(Boolean)).size;
  if (!required && isTested(inferred.type) && inThisCohort < 2) {
    return { type: "ignored", reason: inThisCohort === 0 ? "no values" : "one value only" };
  }
  if (!required || isTested(inferred.type)) return inferred;
  return { type: distinct.length <= 2 ? "binary" : holdsMeasurements(column) ? "numeric" : "categorical" };
}

function survivalColumns(columns: Column[], settings: ReadingSettings, log: Log): SurvivalColumns[] {
  const byName = new Map(columns.map((column) => [column.name, column]));
  const resolve = (pair: SurvivalSettings, asked: boolean): SurvivalColumns[] => {
    const [time, event] = [byName.get(pair.time), byName.get(pair.event)];
    log.unknownNames.push(...Object.values(pair).filter((name) => name !== undefined && !byName.has(name)));
    if (!time || !event) return [];
    const followUp = pair.followUp ?? followUpFor(time, columns);
    const wanted = asked || settings.required.includes(pair.time);
    return [
      {
        pair: { ...pair, followUp },
        time,
        event,
        followUp: followUp ? byName.get(followUp) : undefined,
        wanted,
      },
    ];
  };
  const asked = [...new Map(settings.survival.map((pair) => [pair.time, pair])).values()].flatMap((pair) =>
    resolve(pair, true),
  );
  const taken = new Set(asked.flatMap(({ time, event, followUp }) => [time, event, followUp]));
  const { pairs, unpaired } = proposeSurvival(
    columns.filter((column) => !taken.has(column) && !column.choice?.type),
  );
  if (
    unpaired.length > 0 &&
    ![...asked.map(({ pair }) => pair), ...pairs].some(({ time }) => /^_?os/i.test(time))
  ) {
    log.note(
      `No time column was found for ${listed(unpaired)}, so it is not a survival outcome.`,
      "--survival TIME,EVENT",
    );
  }
  return [...asked, ...pairs.flatMap((pair) => resolve(pair, false))];
}

function levelsOf(column: Column, type: TestedType, texts: string[], log: Log): string[] {
  const { name, table, choice } = column;
  const present = [...new Set(texts)].filter(Boolean);
  const unlisted = present.filter((level) => choice?.levels?.includes(level) === false);
  if (unlisted.length > 0) {
    log.problems.push({
      text: `${table.name}: ${quoted(name)} also has ${listed(unlisted)}. List every level.`,
      flag: "--levels",
    });
  } else if (type === "binary" && present.length > 2) {
    const text = `${table.name}: ${quoted(name)} cannot be binary, since it has ${listed(present)}. Make it categorical.`;
    log.problems.push({ text, flag: "--type" });
  }
  if (choice?.levels && unlisted.length === 0)
    return [...new Set(choice.levels)].filter((level) => present.includes(level));
  return (type !== "categorical" && orderedLevels(name, present)) || sortLevels(present);
}

function describe(column: Column, { type, reason }: Inference, outcome?: Outcome): ColumnReport {
  const { name, table, field, texts, distinct } = column;
  const about = { name, file: table.name, column: table.fields[field] };
  if (!outcome) {
    return {
      ...about,
      type,
      reason,
      known: inCohort(column, texts, "").filter(Boolean).length,
      examples: distinct.slice(0, 3),
    };
  }
  const { levels, events } = outcome;
  const known = outcome.values
    .filter((value, i) => !Number.isNaN(value) && !Number.isNaN(events?.[i]))
    .sort();
  const report = { ...about, type: outcome.type, known: known.length };
  if (!levels)
    return { ...report, range: known.length > 0 ? [known[0], known[known.length - 1]] : undefined };
  const counts = levels.map(() => 0);
  for (const level of known) counts[level]++;
  return { ...report, levels, counts };
}

export function buildOutcomes(
  columns: Column[],
  samples: string[],
  settings: ReadingSettings,
  log: Log,
): Outcomes {
  const strays = new Map<SampleTable, Strays>();
  const measure = (column: Column): Float64Array => {
    const { name, table, field, matches, numbers, texts, unit } = column;
    if (!strays.has(table)) strays.set(table, new Strays(table, settings.belowLimit));
    if (unit) log.note(`${table.name}: read ${quoted(name)} as numbers in ${quoted(unit)}.`, "--type");
    return Float64Array.from(matches, (sample) => {
      if (sample < 0 || texts[sample] === "") return NaN;
      return Number.isNaN(numbers[sample])
        ? strays.get(table)!.read(sample, field, texts[sample])
        : numbers[sample];
    });
  };
  const build = (column: Column, type: TestedType): Outcome => {
    const { name, table, respelled, distinct } = column;
    if (type === "numeric") return { name, type, values: measure(column) };
    const hasStrays = type === "binary" && distinct.length > 2 && holdsMeasurements(column);
    const texts = hasStrays
      ? Array.from(measure(column), (value) => (Number.isNaN(value) ? "" : String(value)))
      : inCohort(column, column.texts, "");
    if (respelled.length > 0) {
      const changes = respelled.slice(0, 5).map(([from, to]) => `${quoted(from)} as ${quoted(to)}`);
      log.note(`${table.name}: in ${quoted(name)}, read ${changes.join(", ")}.`);
    }
    const levels = levelsOf(column, type, texts, log);
    const codes = new Map(levels.map((level, code) => [level, code]));
    // Of a file's three levels, the cohort's samples may have only two.
    const fitted = levels.length === 2 && !column.choice?.type ? "binary" : type;
    return { name, type: fitted, levels, values: Float64Array.from(texts, (text) => codes.get(text) ?? NaN) };
  };

  const result: Outcomes = { outcomes: [], columns: [], survival: [] };
  const timed = new Map<Column, Outcome | undefined>();
  const parts = new Map<Column, string>();
  for (const pair of survivalColumns(columns, settings, log)) {
    const built = buildSurvival(pair, measure, samples, settings, log);
    timed.set(pair.time, built?.outcome);
    if (!built) continue;
    result.survival.push(built.report);
    for (const part of [pair.event, pair.followUp]) if (part) parts.set(part, pair.time.name);
  }
  const required = new Set(settings.required);
  for (const column of columns) {
    let inference = chooseType(column, required.has(column.name));
    if (timed.has(column)) {
      inference = { type: "ignored", reason: "a survival time whose event is not settled" };
    } else if (parts.has(column) && !required.has(column.name) && !column.choice?.type) {
      inference = { type: "ignored", reason: `part of the survival outcome ${parts.get(column)}` };
    }
    const outcome = isTested(inference.type) ? build(column, inference.type) : timed.get(column);
    if (outcome) result.outcomes.push(outcome);
    result.columns.push(describe(column, inference, outcome));
  }
  for (const found of strays.values()) found.report(log);
  return result;
}
