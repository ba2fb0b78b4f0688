import type { FunctionComponent } from "preact";
import { useEffect } from "preact/hooks";
import { Task } from "../task.ts";
import { TaskStatus } from "./TaskStatus.tsx";

/** A component whose code is fetched when it is first shown. */
export function onDemand(load: () => Promise<FunctionComponent>): FunctionComponent {
  const task = new Task<FunctionComponent>();
  const start = (): void => void task.run(load);
  return function OnDemand() {
    const Loaded = task.result.value;
    useEffect(() => (Loaded ? undefined : start()), []);
    return Loaded ? <Loaded /> : <TaskStatus task={task} label="Loading" onRetry={start} />;
  };
}
