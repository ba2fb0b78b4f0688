// Whether there is work that would be lost, and the question that is asked before it is.
import { computed, effect, signal, untracked } from "@preact/signals";
import { analysis, clusterTracks, cohort } from "../state.ts";

const edits = signal(0);
const savedEdits = signal(0);

export const hasUnsavedWork = computed(() => cohort.value !== undefined && edits.value !== savedEdits.value);

/** From now on, a change in any signal that `read` reads is unsaved work. */
export function watchWork(read: () => unknown): void {
  let isFirst = true;
  effect(() => {
    read();
    if (!isFirst) markUnsaved();
    isFirst = false;
  });
}

/** The returned function marks the work as saved up to this moment, whatever has changed since. */
export function checkpoint(): () => void {
  const now = edits.peek();
  return () => (savedEdits.value = now);
}

export const markSaved = (): void => checkpoint()();
export const markUnsaved = (): void => void untracked(() => edits.value++);

export const question = signal<
  { action: string; lost: string; answer: (proceed: boolean) => void } | undefined
>(undefined);

/** Resolves to whether the open work may go. The question says that `action` discards `lost`. */
export async function mayDiscard(action: string, lost = "the settings and results"): Promise<boolean> {
  if (!hasUnsavedWork.peek()) return true;
  question.peek()?.answer(false);
  return new Promise((resolve) => {
    const answer = (proceed: boolean): void => {
      question.value = undefined;
      resolve(proceed);
    };
    question.value = { action, lost, answer };
  });
}

/** Whether there are results that do not come back by themselves once the cohort changes. */
export const holdsComparison = signal(false);

export async function mayChangeCohort(): Promise<boolean> {
  return !holdsComparison.peek() || mayDiscard("Changing the files, or how they are read,", "the comparison");
}

export function guardUnsavedWork(): void {
  watchWork(() => [cohort.value, analysis.value, clusterTracks.value]);
  addEventListener("beforeunload", (event) => hasUnsavedWork.peek() && event.preventDefault());
}
