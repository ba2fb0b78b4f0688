import type { Outcome } from "../cohort.ts";
import { censorAt } from "../compare/inputs.ts";
import { coreOutcome, type Core } from "../core.ts";
import type { Job } from "../job.ts";
import { shownLayers } from "../pathways/shown.ts";
import { openStudy, type StudyRequest } from "../study.ts";
import { locateGroups } from "./groups.ts";
import type { Description, NumericDescription, SampleGroup, SurvivalCurve } from "./results.ts";

export interface GroupsRequest extends StudyRequest {
  /** Any number of groups that share no sample. */
  groups: SampleGroup[];
}

const total = (counts: Int32Array): number => counts.reduce((sum, count) => sum + count, 0);

const pick = (values: Float64Array, members: Int32Array): Float64Array =>
  new Float64Array(members.length).map((_, i) => values[members[i]]);

function describeNumbers(core: Core, name: string, parts: Float64Array[]): NumericDescription {
  const groups = parts.map((values) => ({ values, ...core.describeValues(values) }));
  return { name, type: "numeric", kind: "spread", groups };
}

function survivalCurve(core: Core, outcome: Outcome): SurvivalCurve {
  const curve = core.kaplanMeier(coreOutcome(outcome));
  return {
    ...curve,
    known: curve.atRisk[0] ?? 0,
    totalEvents: total(curve.events),
  };
}

function describeOutcome(core: Core, outcome: Outcome, groups: Int32Array[]): Description {
  const { name, type, levels = [], events } = outcome;
  const parts = groups.map((members) => ({
    ...outcome,
    values: pick(outcome.values, members),
    events: events && pick(events, members),
  }));
  if (type === "numeric")
    return describeNumbers(
      core,
      name,
      parts.map(({ values }) => values),
    );
  if (type === "survival") {
    return { name, type, kind: "survival", groups: parts.map((part) => survivalCurve(core, part)) };
  }
  const counted = parts.map((part) => core.countLevels(coreOutcome(part)));
  return {
    name,
    type,
    kind: "levels",
    levels,
    groups: counted.map((counts) => ({ counts, known: total(counts) })),
  };
}

export interface DescribeRequest extends GroupsRequest {
  /** Follow-up is censored at this time. */
  survivalCutoff?: number;
}

/** Every clinical variable of the cohort, tested or not, within each group. */
export function describeGroups(job: Job, request: DescribeRequest): Description[] {
  const { samples, outcomes } = openStudy(job, request).cohort;
  const groups = locateGroups(samples, request.groups);
  job.stage("Describing the groups");
  return outcomes.map((outcome, done) => {
    job.advance(done / outcomes.length);
    return describeOutcome(job.core, censorAt(outcome, request.survivalCutoff), groups);
  });
}

export interface FeatureRequest extends GroupsRequest {
  /** Its index in what `drivers` returns. */
  layer: number;
  /** Its index in that layer. */
  feature: number;
}

/** One prepared feature within each group. */
export function describeFeature(job: Job, request: FeatureRequest): NumericDescription {
  const study = openStudy(job, request);
  const { samples } = study.cohort;
  const { feature } = request;
  const { features = [], values } = shownLayers(job, study).map(({ layer }) => layer)[request.layer] ?? {};
  if (!(feature in features)) throw new Error(`There is no feature ${feature} in layer ${request.layer}.`);
  const column = new Float64Array(samples.length).map((_, i) => values[i * features.length + feature]);
  const parts = locateGroups(samples, request.groups).map((members) => pick(column, members));
  return describeNumbers(job.core, features[feature], parts);
}
