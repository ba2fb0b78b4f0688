// Finding a project's files again, and reading them as they were read when it was saved.
import type { ReadingSettings } from "../../engine/analysis/reading.ts";
import { withColumn, withEvent, withFile, withSurvival } from "../read/choices.ts";
import type { ReadingReport } from "../read/report.ts";
import type { Source } from "../read/source.ts";
import { fileChecksum } from "./checksum.ts";
import type { Project, ProjectFile } from "./schema.ts";

/** The user's settings, with all that the reader worked out by itself added to them. */
export function readerDecisions(
  { files, columns, survival }: ReadingReport,
  chosen: ReadingSettings,
): ReadingSettings {
  let settings = chosen;
  for (const { name, role, separator, decimal, headerLine, samplesIn, annotations } of files) {
    const decided = Object.entries({ role, separator, decimal, headerLine, samplesIn, annotations });
    settings = withFile(
      settings,
      name,
      Object.fromEntries(decided.filter(([, value]) => value !== undefined)),
    );
  }
  for (const { column: name, file, type, levels, range } of columns) {
    if (type !== "survival" && (levels ?? range))
      settings = withColumn(settings, { name, file, type, levels });
  }
  for (const { time, event, followUp, eventValues } of survival) {
    settings = withSurvival(settings, { time, event, followUp });
    if (eventValues.length > 0) settings = withEvent(settings, event, eventValues);
  }
  return settings;
}

export interface FoundFile extends ProjectFile {
  /** Its data came from a file of the same name but other contents. */
  differs?: boolean;
}

/** Fills in files from those offered: by their contents under any name, and failing that by name. */
export async function findFiles(files: FoundFile[], offered: Source[]): Promise<FoundFile[]> {
  const isSettled = ({ data, differs }: FoundFile): boolean => data !== undefined && !differs;
  if (files.every(isSettled)) return files;
  const known: (Source & { crc32: number })[] = [];
  for (const source of offered) {
    const crc32 = await fileChecksum(source.data).catch(() => undefined);
    if (crc32 !== undefined) known.push({ ...source, crc32 });
  }
  const isSame = (file: ProjectFile, { data, crc32 }: (typeof known)[number]): boolean =>
    file.crc32 === crc32 && file.size === data.size;
  const unclaimed = known.filter((source) => !files.some((file) => isSame(file, source)));
  const baseName = (path: string): string => path.replace(/.*[/\\]/, "");
  return files.map((file) => {
    if (isSettled(file)) return file;
    const same = known.find((source) => isSame(file, source));
    if (same) return { ...file, data: same.data, differs: false };
    const named =
      unclaimed.find(({ name }) => name === file.name) ??
      unclaimed.find(({ name }) => baseName(name) === baseName(file.name));
    return named ? { ...file, data: named.data, differs: file.crc32 !== undefined } : file;
  });
}

/** The files of the first cohort or of the second, which must all have their data. */
export function sourcesOf(files: ProjectFile[], cohort: "first" | "second"): Source[] {
  return files
    .filter(({ second = false }) => second === (cohort === "second"))
    .map(({ name, holds, data }) => ({ name, holds, data: data! }));
}

/**
 * Reads with the user's settings. If that gives another cohort than the saved one, as a later reader's guesses
 * might, the saved decisions are imposed. `read` gives the cohort's checksum with its reading.
 */
export async function readAsSaved<Read extends { crc32?: number }>(
  { analysis, readAs }: Project,
  read: (settings: ReadingSettings) => Promise<Read>,
): Promise<Read & { settings: ReadingSettings; asSaved: boolean }> {
  const plain = await read(analysis.reading);
  if (plain.crc32 === readAs.crc32) return { ...plain, settings: analysis.reading, asSaved: true };
  const imposed = await read(readAs.decisions);
  return imposed.crc32 === readAs.crc32
    ? { ...imposed, settings: readAs.decisions, asSaved: true }
    : { ...plain, settings: analysis.reading, asSaved: false };
}
