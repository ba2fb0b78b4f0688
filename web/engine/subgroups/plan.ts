// Decides what is tested, and by which test.
import type { Layer, Outcome } from "../cohort.ts";
import { coreOutcome, type CoreOutcome } from "../core.ts";
import { tests, testsByType, type TestName } from "../methods.ts";
import { findOutcome, type Study, type StudyRequest } from "../study.ts";
import { ownOutcomeName, type OwnTest, type OwnTestFunction } from "./own-test.ts";

export interface SubgroupRequest<Test = OwnTestFunction> extends StudyRequest {
  ownTests?: OwnTest<Test>[];
}

export interface TestPlan {
  usual: { outcome: Outcome; test: TestName }[];
  own: { name: string; ownTest: OwnTest; outcomes: Outcome[] }[];
  layers: Layer[];
  covariates: Outcome[];
}

export function chooseTest({ name, type }: Outcome, { analysis }: Study): TestName {
  const { testByOutcome, testByType } = analysis.subgroups;
  const test = testByOutcome.findLast(({ outcome }) => outcome === name)?.test ?? testByType[type];
  const suitable: readonly TestName[] = testsByType[type];
  if (suitable.includes(test)) return test;
  throw new Error(
    `${tests[test].label} does not suit "${name}", which is ${type}. Choose ${suitable.join(" or ")}.`,
  );
}

export function planTests(study: Study, ownTests: OwnTest[] = []): TestPlan {
  const { cohort, covariates } = study;
  for (const { outcome } of study.analysis.subgroups.testByOutcome) findOutcome(cohort, outcome);
  const own = ownTests.map((ownTest) => {
    if (ownTest.outcomes.length === 0) throw new Error(`Name the outcomes that ${ownTest.name} is to test.`);
    const outcomes = ownTest.outcomes.map((name) => findOutcome(cohort, name));
    return { name: ownOutcomeName(ownTest), ownTest, outcomes };
  });
  const usual = study.outcomes
    .filter((outcome) => !own.some(({ name }) => name === outcome.name))
    .map((outcome) => ({ outcome, test: chooseTest(outcome, study) }));
  const plan = { usual, own, layers: cohort.heldOut ?? [], covariates };
  const repeated = plannedNames(plan).find((name, i, names) => names.indexOf(name) < i);
  if (repeated !== undefined)
    throw new Error(`Two things to be tested are called "${repeated}". Rename one.`);
  return plan;
}

export function plannedNames({ usual, own, layers }: TestPlan): string[] {
  return [...usual.map(({ outcome }) => outcome), ...own, ...layers].map(({ name }) => name);
}

export interface CoreOutcomeSet {
  tested: { outcome: CoreOutcome; test: string; covariates: Int32Array }[];
  covariates: CoreOutcome[];
}

/** An outcome that is itself a covariate is adjusted for the others. */
export function coreOutcomeSet({ usual, covariates }: TestPlan): CoreOutcomeSet {
  const others = ({ name }: Outcome): Int32Array =>
    Int32Array.from(covariates.keys()).filter((i) => covariates[i].name !== name);
  return {
    tested: usual.map(({ outcome, test }) => ({
      outcome: coreOutcome(outcome),
      test,
      covariates: others(outcome),
    })),
    covariates: covariates.map(coreOutcome),
  };
}
