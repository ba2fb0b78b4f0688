import { InvalidArgumentError, type Command } from "commander";
import type { AnalysisInput } from "../engine/analysis/analysis.ts";
import {
  defaultNeighbours,
  stepValue,
  type PreparationStep,
  type SampleFilter,
} from "../engine/analysis/preparation.ts";
import type { Engine } from "../engine/engine.ts";
import { imputations, isImputation, type StepName } from "../engine/preparation/steps.ts";
import type { StudyRequest } from "../engine/study.ts";
import { listFlag, numberFlag } from "./flags.ts";

type StepInput = { step: StepName; layer?: string; value?: number };

export interface PreparationFlags {
  keep?: SampleFilter[];
  cpm?: StepInput[];
  maxMissing?: StepInput[];
  log2?: StepInput[];
  logOffset?: StepInput[];
  minVariance?: StepInput[];
  mostVariable?: StepInput[];
  impute?: StepInput[];
  zScore?: StepInput[];
}

/** `OUTCOME=LEVEL,LEVEL` or `OUTCOME=MIN..MAX`, where either end may be left out. Levels may hold "=". */
function keepFlag(text: string, earlier: SampleFilter[] = []): SampleFilter[] {
  const [, outcome, condition] = /^([^=]+)=(.+)$/s.exec(text) ?? [];
  if (!outcome) throw new InvalidArgumentError("Expected OUTCOME=LEVEL,LEVEL or OUTCOME=MIN..MAX.");
  const range = /^([-+\d.e]*?)\.\.([-+\d.e]*)$/.exec(condition);
  const [min, max] = range?.slice(1).map((end) => (end === "" ? undefined : numberFlag(end))) ?? [];
  return [...earlier, range ? { outcome, min, max } : { outcome, levels: listFlag(condition) }];
}

/** `VALUE` for all layers, or `LAYER=VALUE`. */
function perLayerFlag(read: (text: string) => StepInput) {
  return (text: string, earlier: StepInput[] = []): StepInput[] => {
    const at = text.lastIndexOf("=");
    return [...earlier, { ...read(text.slice(at + 1)), layer: at < 0 ? undefined : text.slice(0, at) }];
  };
}

const valueFlag = (step: StepName) => perLayerFlag((text) => ({ step, value: numberFlag(text) }));

const imputeFlag = perLayerFlag((text) => {
  const [step, neighbours] = text.split(":");
  if (!isImputation(step) || (neighbours !== undefined && step !== "knn")) {
    throw new InvalidArgumentError(`Expected ${imputations.join(", ")} or knn:N.`);
  }
  return neighbours === undefined ? { step } : { step, value: numberFlag(neighbours) };
});

export function addPreparationFlags(command: Command): void {
  command.optionsGroup(
    "Preparation (for all layers, unless one is named; values are used as given by default):",
  );
  const addSwitch = (step: StepName, help: string): void => {
    const add = (layer: string, earlier: StepInput[] = []) => [
      ...earlier,
      { step, layer: layer || undefined },
    ];
    command.addOption(command.createOption(`--${step} [layer]`, help).preset("").argParser(add));
  };
  command.option(
    "--keep <outcome=values>",
    "keep only these samples: sex=female, stage=I,II or age=40..60",
    keepFlag,
  );
  addSwitch("cpm", "scale each sample to counts per million");
  command.option(
    "--max-missing <[layer=]share>",
    "keep features missing in at most this share, such as 0.2",
    valueFlag("max-missing"),
  );
  addSwitch("log2", "take log2, of x + 1 if there are zeros");
  command
    .option("--log-offset <[layer=]number>", "take log2 of x plus this", valueFlag("log2"))
    .option(
      "--min-variance <[layer=]number>",
      "keep features whose variance is above this",
      valueFlag("min-variance"),
    )
    .option(
      "--most-variable <[layer=]count>",
      "keep this many features, the most variable",
      valueFlag("most-variable"),
    )
    .option(
      "--impute <[layer=]method>",
      `median, half-minimum, or knn:N (knn is knn:${defaultNeighbours})`,
      imputeFlag,
    );
  addSwitch("z-score", "scale each feature to mean 0 and standard deviation 1");
}

export function preparationFromFlags(flags: PreparationFlags): AnalysisInput["preparation"] {
  const {
    keep,
    cpm,
    maxMissing,
    log2 = [],
    logOffset = [],
    minVariance,
    mostVariable,
    impute,
    zScore,
  } = flags;
  // Beside --log2, an offset for all layers is for those that --log2 names.
  const shared = log2.length > 0 ? logOffset.find(({ layer }) => layer === undefined) : undefined;
  const offsets = logOffset.filter((offset) => offset !== shared);
  const logs = log2
    .filter(({ layer }) => !offsets.some((offset) => offset.layer === layer))
    .map((step) => ({ ...shared, ...step }));
  const steps = [cpm, maxMissing, logs, offsets, minVariance, mostVariable, impute, zScore];
  return { keepSamples: keep, steps: steps.flatMap((given) => given ?? []) as PreparationStep[] };
}

function flagOf(step: PreparationStep, namesLayer: boolean): string {
  const offset = stepValue(step);
  const words = [namesLayer ? step.layer : undefined, offset].filter((word) => word !== undefined).join("=");
  const argument = /^[\w.=-]*$/.test(words) ? words : `'${words.replaceAll("'", "'\\''")}'`;
  return `--${offset === undefined ? step.step : "log-offset"} ${argument}`.trimEnd();
}

/** What the app says about the values, with the flags that follow its advice. */
export function adviceNotes(engine: Engine, request: StudyRequest): string[] {
  const { layers, heldOut = [] } = request.cohort;
  return engine.advise(request).map(({ message, remedy, steps }) => {
    const flags = steps.map((step) => flagOf(step, layers.length + heldOut.length > 1));
    return `${message} ${remedy} with: ${flags.join(" ")}`;
  });
}
