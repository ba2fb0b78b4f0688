import { useEffect, useMemo } from "preact/hooks";
import { Task, type TaskControls } from "../task.ts";

export interface Answer<Result> {
  task: Task<Result>;
  /** Undefined until the present inputs have been answered, so that it never describes earlier ones. */
  result: Result | undefined;
  retry: () => void;
}

let queue: Promise<unknown> = Promise.resolve();

/**
 * Asks the engine when `inputs` change. Ending a worker would lose the tree that it holds, so a question that is
 * no longer wanted is skipped if it has not started, and otherwise left to finish unheard.
 */
export function useAnswer<Result>(
  ask: (listeners: Pick<TaskControls, "onProgress">) => Promise<Result>,
  inputs: unknown[],
): Answer<Result> {
  const task = useMemo(() => new Task<Result>(), inputs);

  function inTurn({ signal, onProgress }: TaskControls): Promise<Result> {
    const answer = queue.then(() => {
      signal.throwIfAborted();
      return ask({ onProgress });
    });
    queue = answer.catch(() => undefined);
    return answer;
  }
  const retry = (): void => void task.run(inTurn);
  useEffect(() => {
    retry();
    return () => task.cancel();
  }, [task]);
  return { task, result: task.result.value, retry };
}
