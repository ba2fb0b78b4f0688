import { WorkerClient } from "../engine/worker/client.ts";
import type { WorkerCalls } from "./engine-worker.ts";

export type EngineClient = WorkerClient<WorkerCalls>;

const startEngine = (): Worker =>
  new Worker(new URL("./engine-worker.ts", import.meta.url), { type: "module" });

/** Separate workers, each started on first use, so that long work never holds up a click. */
export const engines: Record<"main" | "stability" | "compare" | "checks" | "learn", EngineClient> = {
  main: new WorkerClient(startEngine),
  stability: new WorkerClient(startEngine),
  compare: new WorkerClient(startEngine),
  checks: new WorkerClient(startEngine),
  learn: new WorkerClient(startEngine),
};
