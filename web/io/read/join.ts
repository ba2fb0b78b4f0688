// Joins the inputs on their samples: who is in the cohort, and which row of each file is theirs.
import { attempt, type Input, type TableInput } from "./inputs.ts";
import { numbersRows } from "./layout.ts";
import { counted, listed, quoted, ReadError, type Log } from "./messages.ts";
import { pairIdentifiers, pairThrough, type Pairing } from "./pairing.ts";
import { namesIdentifiers, namesPatients, namesSamples } from "./vocabulary.ts";

export type Joined<Kind extends Input = Input> = Kind & Pairing & { through?: string };

export interface Join {
  samples: string[];
  inputs: Joined[];
}

export const shapesTree = ({ role }: Input): boolean =>
  role === "omics" || role === "distances" || role === "tree";

/** The join of the samples at `kept`. */
export function keepSamples({ samples, inputs }: Join, kept: number[]): Join {
  return {
    samples: kept.map((sample) => samples[sample]),
    inputs: inputs.map((input) => ({
      ...input,
      matches: Int32Array.from(kept, (sample) => input.matches[sample]),
    })),
  };
}

/** A field's text for each of the cohort's samples. */
export function fieldTexts({ table, matches }: Joined<TableInput>, field: number): string[] {
  return Array.from(matches, (sample) => (sample < 0 ? "" : table.text(sample, field)));
}

/** Pairs directly or, if that pairs more, through a column of identifiers in a table that is joined already. */
function bestPairing(input: Input, { samples, inputs }: Join): Joined {
  let best: Joined = { ...input, ...pairIdentifiers(samples, input.ids, input.role === "clinical") };
  if (input.role !== "clinical") return best;
  // A GEO series lists its samples by accession, and a table of its counts often by title.
  for (const field of input.table.frame.outcomeRows ? input.clinical : []) {
    if (!/^(title|description)$/.test(input.table.fields[field])) continue;
    const pairing = pairIdentifiers(
      samples,
      input.ids.map((_, sample) => input.table.text(sample, field)),
    );
    if (pairing.paired > best.paired) best = { ...input, ...pairing, through: input.table.fields[field] };
  }
  for (const other of inputs) {
    if (best.paired === samples.length || !("table" in other)) continue;
    for (const field of other.clinical) {
      const name = other.table.fields[field];
      // Other numbers, such as ages, could match numbered patients by chance.
      if (!namesPatients(name) && !namesSamples(name) && !namesIdentifiers(name) && name !== "title")
        continue;
      const pairing = pairThrough(fieldTexts(other, field), input.ids);
      if (pairing.paired > best.paired) best = { ...input, ...pairing, through: name };
    }
  }
  return best;
}

export function bothSides(name: string, ids: string[], other: string, samples: string[]): string {
  return `${name} has ${listed(ids, 3)}; ${other} has ${listed(samples, 3)}.`;
}

function checkPairs(joined: Joined, first: Input, samples: string[]): void {
  const { report, ids, paired } = joined;
  if (paired >= Math.min(2, samples.length)) return;
  throw new ReadError(
    `${paired === 0 ? "No sample" : "Only one sample"} of ${report.name} pairs with ${first.report.name}. ${bothSides(report.name, ids, first.report.name, samples)} Make the identifiers agree, choose another column of identifiers, or add the file that links them.`,
    "--id-column, --samples-in",
  );
}

/** Leaves out the samples that have no value in a layer, since no distance to them exists. */
function withValues(input: Input, log: Log): (sample: number) => boolean {
  if (input.role !== "omics") return () => true;
  const { table, clinical } = input;
  const has = table.ids.map((_, sample) =>
    table.fields.some((_, field) => !clinical.has(field) && !Number.isNaN(table.number(sample, field))),
  );
  const empty = table.ids.filter((_, sample) => !has[sample]);
  if (empty.length === has.length) return () => true;
  if (empty.length > 0)
    log.warn(`${table.name}: left out ${counted(empty.length, "sample")} with no values: ${listed(empty)}.`);
  return (sample) => has[sample];
}

/** The cohort is the samples that every layer, distance matrix and tree has, in the order of the first. */
export function joinInputs(inputs: Input[], log: Log): Join {
  const shaping = inputs.filter(shapesTree);
  const first = shaping.at(0) ?? inputs.at(0);
  if (!first) return { samples: [], inputs: [] };
  let join: Join = { samples: first.ids, inputs: [] };
  for (const input of shaping.length > 0 ? shaping : [first]) {
    attempt(input.report, () => {
      const joined = bestPairing(input, join);
      checkPairs(joined, first, join.samples);
      const lacking = join.samples.filter((_, sample) => joined.matches[sample] < 0);
      if (lacking.length > 0) {
        const few =
          joined.paired < join.samples.length / 2
            ? ` ${bothSides(input.report.name, unusedIds(joined), first.report.name, lacking)}`
            : "";
        log.warn(
          `Left out ${counted(lacking.length, "sample")} that ${input.report.name} lacks: ${listed(lacking)}.${few}`,
        );
      }
      const hasValues = withValues(input, log);
      const kept = [...join.samples.keys()].filter(
        (sample) => joined.matches[sample] >= 0 && hasValues(joined.matches[sample]),
      );
      const extra = unusedIds(joined);
      if (extra.length > 0)
        log.warn(
          `Left out ${counted(extra.length, "sample")} of ${input.report.name} that another layer lacks: ${listed(extra)}.`,
        );
      join = keepSamples({ ...join, inputs: [...join.inputs, joined] }, kept);
    });
  }
  // The best-paired table goes first, since it may be the link to the others.
  for (let waiting = inputs.filter((input) => input !== first && !shapesTree(input)); waiting.length > 0;) {
    const pairings = waiting.map((input) => bestPairing(input, join));
    const best = pairings.reduce((most, next) => (next.paired > most.paired ? next : most));
    waiting = waiting.filter(({ report }) => report !== best.report);
    attempt(best.report, () => {
      checkPairs(best, first, join.samples);
      join.inputs.push(best);
    });
  }
  const order = inputs.map(({ report }) => report);
  join.inputs.sort((a, b) => order.indexOf(a.report) - order.indexOf(b.report));
  return join;
}

function unusedIds({ ids, matches }: Joined): string[] {
  const taken = new Set(matches);
  return ids.filter((_, index) => !taken.has(index));
}

/** Says how each file paired, in its report and in the log. */
export function reportPairing({ samples, inputs }: Join, log: Log): void {
  for (const input of inputs) {
    const { report, rules, through, matches, role } = input;
    const lacking = samples.filter((_, sample) => matches[sample] < 0);
    const unused = unusedIds(input);
    const paired = samples.length - lacking.length;
    report.pairing = { paired, rules, through, unused, lacking };
    if (inputs.length === 1) return;
    if (!shapesTree(input) || rules.length > 0) {
      const how =
        (through ? `, through ${quoted(through)}` : "") +
        (rules.length > 0 ? `, overlooking ${rules.join("; ")}` : "");
      const rest = unused.length > 0 && !shapesTree(input) ? ` Not in the cohort: ${listed(unused)}.` : "";
      log.note(`${report.name}: paired ${paired} of ${counted(samples.length, "sample")}${how}.${rest}`);
    }
    if (lacking.length > 0) {
      const few =
        paired < samples.length / 2 && unused.length > 0
          ? ` ${bothSides(report.name, unused, "the cohort", lacking)}`
          : "";
      const text = `${report.name} lacks ${counted(lacking.length, "sample")}, kept with its values missing: ${listed(lacking)}.${few}`;
      (role === "held-out" && !few ? log.notes : log.warnings).push({ text });
    }
    if (
      "table" in input &&
      input.table.inRows &&
      numbersRows(input.table.frame, input.table.layout.idColumn)
    ) {
      const text = `${report.name} has row numbers but no identifiers, and samples are never paired by position. Add a column of identifiers or, if these numbers are the identifiers, choose their column.`;
      if (!input.table.idChosen)
        log.problems.push({ text, flag: `--id-column "${report.name}=${report.idColumn}"` });
    }
  }
}
