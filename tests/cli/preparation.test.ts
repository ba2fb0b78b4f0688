import { Command } from "commander";
import { expect, test } from "vitest";
import { addPreparationFlags, preparationFromFlags } from "../../web/cli/preparation.ts";
import { workspace } from "../support/cli.ts";
import { cohortFiles, layerCsv } from "../support/files.ts";
import { simulateCohort } from "../support/simulate.ts";

function settingsOf(line: string) {
  const command = new Command().exitOverride().configureOutput({ writeErr: () => {} });
  addPreparationFlags(command);
  return preparationFromFlags(command.parse(line.split(" "), { from: "user" }).opts());
}

test.each([
  [
    "--z-score --log2 rna --log2 urine",
    [{ step: "log2", layer: "rna" }, { step: "log2", layer: "urine" }, { step: "z-score" }],
  ],
  ["--log2 rna --log-offset 0.5", [{ step: "log2", layer: "rna", value: 0.5 }]],
  ["--log2 --log-offset rna=2", [{ step: "log2" }, { step: "log2", layer: "rna", value: 2 }]],
  [
    "--impute rna=knn:5 --max-missing 0.2",
    [
      { step: "max-missing", value: 0.2 },
      { step: "knn", layer: "rna", value: 5 },
    ],
  ],
])("%s gives its steps", (line, steps) => {
  expect(settingsOf(line)?.steps).toEqual(steps);
});

test("--keep takes levels or a range", () => {
  expect(settingsOf("--keep stage=I,>=II --keep age=-1.5..60.5 --keep bmi=..30")?.keepSamples).toEqual([
    { outcome: "stage", levels: ["I", ">=II"] },
    { outcome: "age", min: -1.5, max: 60.5 },
    { outcome: "bmi", max: 30 },
  ]);
});

test.each(["--keep age", "--impute mean", "--impute median:3", "--most-variable many"])(
  "%s is refused",
  (line) => {
    expect(() => settingsOf(line)).toThrow("Expected");
  },
);

test("the command advises on raw intensities, and its flags give the tree of their logarithms", () => {
  const cohort = simulateCohort({ samples: 60, features: 40 });
  const [layer] = cohort.layers;
  const raw = { ...layer, values: layer.values.map((value, i) => 2 ** (value + 8 + (i % 40) / 4)) };
  const folder = workspace({ ...cohortFiles(cohort), "raw.csv": layerCsv(cohort.samples, raw) });
  const run = (data: string, out: string, ...flags: string[]) =>
    folder.run(
      "subgroups",
      "--data",
      data,
      "--outcomes",
      "clinical.csv",
      "--threads",
      "1",
      "--out",
      out,
      ...flags,
    ).stderr;

  const [, advised] = /looks like raw intensities.* with: (.*)/.exec(run("raw.csv", "as-given"))!;
  const printed = run("raw.csv", "logged", ...advised.split(" "));
  expect(printed).toContain("took log2(x) of every value");
  expect(printed).not.toContain("looks like");
  run("omics.csv", "expected");
  expect(folder.text("logged/membership.csv")).toBe(folder.text("expected/membership.csv"));
  expect(folder.text("as-given/membership.csv")).not.toBe(folder.text("expected/membership.csv"));
});
