// Looking up and changing one choice in the reading settings.
import type {
  ColumnSettings,
  FileSettings,
  ReadingSettings,
  SurvivalSettings,
} from "../../engine/analysis/reading.ts";

export type FileChoices = Omit<FileSettings, "name">;

/** The choices made under any of `names`; later names take precedence. */
export function fileChoices({ files }: ReadingSettings, ...names: string[]): FileChoices {
  const entries = names.flatMap((name) => files.filter((file) => file.name === name).flatMap(Object.entries));
  return Object.fromEntries(entries.filter(([key, value]) => key !== "name" && value !== undefined));
}

export function withFile(settings: ReadingSettings, name: string, changes: FileChoices): ReadingSettings {
  const others = settings.files.filter((file) => file.name !== name);
  return { ...settings, files: [...others, { ...fileChoices(settings, name), ...changes, name }] };
}

export function withColumn(settings: ReadingSettings, column: ColumnSettings): ReadingSettings {
  const same = ({ name, file }: ColumnSettings): boolean => name === column.name && file === column.file;
  const others = settings.columns.filter((other) => !same(other));
  return { ...settings, columns: [...others, { ...settings.columns.find(same), ...column }] };
}

export function withSurvival(settings: ReadingSettings, pair: SurvivalSettings): ReadingSettings {
  return { ...settings, survival: [...settings.survival.filter(({ time }) => time !== pair.time), pair] };
}

export function withEvent(settings: ReadingSettings, column: string, values: string[]): ReadingSettings {
  const others = settings.events.filter((event) => event.column !== column);
  return { ...settings, events: [...others, { column, values }] };
}

/** The choices that carry over to a second cohort: those about columns, not those about particular files. */
export function forSecondCohort(settings: ReadingSettings): ReadingSettings {
  return {
    ...settings,
    files: [],
    columns: settings.columns.map((column) => ({ ...column, file: undefined })),
  };
}
