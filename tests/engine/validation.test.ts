import { expect, test } from "vitest";
import { subsetCohort } from "../../web/engine/preparation/subset.ts";
import { createEngine, evidenceFor, parseAnalysis, sidesOf, type Cohort } from "../../web/library.ts";
import { simulateCohort } from "../support/simulate.ts";

const engine = await createEngine();
const whole = simulateCohort({ samples: 300, features: 30, separation: 1.5 });
const half = (from: number): Cohort =>
  subsetCohort(
    whole,
    Int32Array.from({ length: 150 }, (_, i) => from + i),
  );
const [cohort, second] = [half(0), half(150)];
const changed = (name: string, change: (outcome: Cohort["outcomes"][number]) => object): Cohort => ({
  ...second,
  outcomes: second.outcomes.map((outcome) =>
    outcome.name === name ? { ...outcome, ...change(outcome) } : outcome,
  ),
});
const retests = (other: Cohort, name: string) =>
  engine.validate({ cohort, second: other }).findings.filter(({ discovery }) => discovery.outcome === name);

test("new samples join their own group, and only the findings are retested", () => {
  const { tree, splits, associations } = engine.subgroups({ cohort });
  const { clusters, findings } = engine.validate({ cohort, second });
  const leftGroups = new Set(sidesOf(tree, splits[0]).left.map((sample) => sample % 3));
  expect([...clusters[0].cluster]).toEqual(second.samples.map((_, i) => (leftGroups.has(i % 3) ? 2 : 3)));
  const found = associations.filter((row) => evidenceFor(row, parseAnalysis().subgroups) === "finding");
  expect(findings.map(({ discovery }) => discovery)).toEqual(found);
  for (const { validation, pAdjusted, sameDirection } of findings) {
    expect([pAdjusted, sameDirection]).toEqual([Math.min(1, validation.p * found.length), true]);
  }
});

test("a strong effect in the other direction does not replicate", () => {
  const [strong] = retests(second, "marker").sort((a, b) => a.validation.p - b.validation.p);
  const flipped = retests(
    changed("marker", ({ values }) => ({ values: values.map((value) => -value) })),
    "marker",
  );
  expect(strong.replicated).toBe(true);
  expect(flipped.map(({ sameDirection, replicated }) => sameDirection || replicated)).not.toContain(true);
});

test("features and levels are matched by name, not by position", () => {
  const [{ features, values }] = second.layers;
  const mirrored = {
    name: "other.csv",
    features: features.toReversed(),
    values: values.map((_, i) => values[i - 2 * (i % 30) + 29]),
  };
  const recoded = changed("disease", (outcome) => ({
    levels: ["Yes", "No"],
    values: outcome.values.map((code) => 1 - code),
  }));
  expect(engine.validate({ cohort, second: { ...recoded, layers: [mirrored] } })).toEqual(
    engine.validate({ cohort, second }),
  );
});

test("what the second cohort lacks is reported", () => {
  const [layer] = second.layers;
  const renamed = (count: number) => [
    { ...layer, features: layer.features.map((name, i) => (i < count ? `other ${i}` : name)) },
  ];
  const outcomes = changed("disease", () => ({ levels: ["0", "1"] })).outcomes.slice(1);
  const { notes } = engine.validate({ cohort, second: { ...second, layers: renamed(10), outcomes } });
  expect(notes).toEqual(
    expect.arrayContaining([
      "omics: the second cohort has 20 of its 30 features.",
      'The second cohort has no outcome called "marker".',
      expect.stringContaining('"disease" has values that the first lacks'),
    ]),
  );
  expect(() => engine.validate({ cohort, second: { ...second, layers: renamed(30) } })).toThrow(
    "none of the first one's features",
  );
  expect(engine.validate({ cohort, second: cohort }).notes.join()).toContain("not an independent validation");
});

test("an outcome that the sample filter makes constant does not add to the correction", () => {
  const cohort = simulateCohort({ samples: 120, features: 10 });
  const values = Float64Array.from(cohort.samples, (_, i) => Number(i >= 90));
  const outcomes = [
    ...cohort.outcomes,
    { name: "set", type: "binary" as const, levels: ["train", "test"], values },
  ];
  const analysis = { preparation: { keepSamples: [{ outcome: "set", levels: ["train"] }] } };
  const { associations, notes } = engine.subgroups({ cohort: { ...cohort, outcomes }, analysis });
  expect(notes).toContain('"set" does not vary among the kept samples, so it is not tested.');
  expect(associations.map(({ outcome }) => outcome)).not.toContain("set");
  const { pStudy, pAdjusted } = associations.find(({ outcome }) => outcome === "marker")!;
  expect(pStudy / pAdjusted).toBeCloseTo(cohort.outcomes.length);
});
