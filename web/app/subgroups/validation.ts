// Retesting the findings in other samples.
import { computed, effect, signal } from "@preact/signals";
import type { Validation } from "../../engine/subgroups/results.ts";
import type { Reading } from "../../io/read/read.ts";
import { readSecondCohort } from "../data/reader.ts";
import { engines } from "../engines.ts";
import { analysis, cohort } from "../state.ts";
import { Follower } from "./follower.ts";
import { judging, subgroupRequest, subgroups } from "./runs.ts";

/** A second cohort's files, or the samples that the sample filter left out. */
export const validationSource = signal<File[] | "left out" | undefined>(undefined);

export const hasSampleFilter = computed(() => analysis.value.preparation.keepSamples.length > 0);

effect(() => {
  void cohort.value;
  validationSource.value = undefined;
});

effect(() => {
  if (validationSource.value === "left out" && !hasSampleFilter.value) validationSource.value = undefined;
});

export const secondCohort = new Follower<Required<Reading>>(
  () => [validationSource.value],
  (controls) => readSecondCohort(validationSource.value as File[], controls),
);

export const validation = new Follower<Validation>(
  () => [subgroups.current.value, judging.value, validationSource.value],
  ({ signal, onProgress }) => {
    const request = { ...subgroupRequest(), second: secondCohort.current.value?.cohort };
    return engines.main.call("validate", request, { signal, onProgress });
  },
);

export function followValidation(): void {
  const source = validationSource.value;
  if (Array.isArray(source)) secondCohort.follow();
  if (subgroups.current.value && (source === "left out" || secondCohort.current.value)) validation.follow();
}
