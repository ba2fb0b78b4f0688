// How the files were read, how strongly batches show in them, and which sample lies where.
import { versionLabel } from "../../engine/batch/results.ts";
import type { Subgroups } from "../../engine/subgroups/results.ts";
import { formatCount, formatNumber, noValue } from "../../figures/common/format.ts";
import { batchVerdicts } from "../../figures/prose/batch.ts";
import type { ColumnReport, FileReport, ReadingReport } from "../../io/read/report.ts";
import type { ReportContent } from "../content.ts";
import { numberColumn, textColumn, type Sheet } from "../sheet.ts";

const mostColumns = 100;
const mostLevels = 8;
const counted = (count: number | undefined): string => (count === undefined ? noValue : formatCount(count));

function layoutOf({ refusal, summary, format, separator, decimal, samplesIn }: FileReport): string {
  if (refusal) return "could not be read, and was not used";
  const parts = [
    summary ?? (separator && format === "delimited text" ? undefined : format),
    separator && `${separator}-separated`,
    decimal === "comma" && "decimal commas",
    samplesIn && `samples in ${samplesIn}`,
  ];
  return parts.filter(Boolean).join(", ");
}

function addFiles(sheet: Sheet, { files, notes, warnings, questions }: ReadingReport, caption: string): void {
  sheet.table<FileReport>(caption, files, [
    textColumn("File", ({ name }) => name),
    textColumn("Used as", ({ role, refusal }) =>
      refusal || !role ? noValue : role.replace(/^gene-/, "gene "),
    ),
    textColumn("Read as", layoutOf),
    numberColumn("Samples", ({ samples }) => counted(samples)),
    numberColumn("In the cohort", ({ pairing }) => counted(pairing?.paired)),
    numberColumn("Features", ({ features }) => counted(features)),
    numberColumn("Missing values", ({ missingValues }) => counted(missingValues)),
  ]);
  sheet.notes([...warnings, ...questions, ...notes].map(({ text }) => text));
}

export function addReading(sheet: Sheet, { work: { report, second } }: ReportContent): void {
  const { name: screened } = sheet.screen;
  // Never a column's examples, which for a column of identifiers are identifiers.
  function valuesOf({ name, type, levels, counts, range, reason }: ColumnReport): string {
    const survival = type === "survival" && report.survival.find(({ time }) => time === name);
    if (survival) {
      return `${formatCount(survival.events)} events, where ${survival.event} is ${survival.eventValues.join(" or ") || "1"}; ${formatCount(survival.censored)} censored`;
    }
    if (reason) return `not tested: ${sheet.screen.note(reason)}`;
    if (!levels) return range?.map((value) => formatNumber(value, 4)).join(" to ") ?? "";
    const shown = levels
      .slice(0, mostLevels)
      .map((level, i) => `${screened(level)} (${counted(counts?.[i])})`);
    return shown.join(", ") + (levels.length > mostLevels ? ` and ${levels.length - mostLevels} more` : "");
  }
  const { columns } = report;
  sheet.open("How the files were read");
  addFiles(sheet, report, "The files.");
  sheet.table<ColumnReport>(
    columns.length > mostColumns
      ? `The first ${mostColumns} of ${formatCount(columns.length)} clinical columns.`
      : "The clinical columns.",
    columns.slice(0, mostColumns),
    [
      textColumn("Column", ({ name }) => screened(name)),
      textColumn("Read as", ({ type }) => type),
      numberColumn("Known", ({ known }) => formatCount(known)),
      textColumn("Values", valuesOf),
    ],
  );
  if (second?.report) addFiles(sheet, second.report, "The second cohort's files.");
}

export function addBatches(sheet: Sheet, { batchChecks }: ReportContent): void {
  const rows = batchChecks.flatMap((check) => check.variables.map((variable) => ({ ...variable, check })));
  if (rows.length === 0) return;
  sheet.open("Batch effects");
  sheet.list(batchChecks.flatMap(batchVerdicts).map(({ text }) => text));
  sheet.table("How strongly each variable shows in each layer, before any clustering.", rows, [
    textColumn("Layer", ({ check }) => versionLabel(check)),
    textColumn("Variable", ({ outcome }) => outcome.name),
    numberColumn("DSC", ({ dsc }) => formatNumber(dsc)),
    numberColumn("Silhouette on the components", ({ silhouette }) => formatNumber(silhouette)),
    numberColumn("Largest R² of a component", ({ mostR2 }) => formatNumber(mostR2)),
  ]);
}

export function addMembers(sheet: Sheet, { samples, tree, splits }: Subgroups): void {
  if (splits.length === 0) return;
  sheet.open("Samples in each cluster");
  const rows = Array.from(tree.order, (sample, position) => ({ name: samples[sample], position }));
  const clustersAt = (position: number): number[] =>
    splits
      .filter(({ start, nLeft, nRight }) => position >= start && position < start + nLeft + nRight)
      .map(({ rank, start, nLeft }) => 2 * rank + Number(position >= start + nLeft));
  sheet.table("The samples from left to right in the tree, with their clusters from the root down.", rows, [
    textColumn("Sample", ({ name }) => name),
    textColumn("Clusters", ({ position }) => clustersAt(position).join(", ")),
  ]);
}
