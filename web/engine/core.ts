// Loads the WebAssembly core, and is the one gateway through which its failures become errors.
import type { MainModule } from "#core/single";
import type { Outcome, OutcomeType } from "./cohort.ts";

export type Core = MainModule;

/** An error about particular samples, whose message has {0}, {1}, … in place of their names. */
export interface SampleError extends Error {
  samples?: Int32Array;
}

export interface LoadedCore {
  core: Core;
  threads: number;
  stopThreads: () => void;
}

/** Without isolation, a browser hangs on the threaded build instead of failing. */
function canUseThreads(): boolean {
  return typeof crossOriginIsolated === "undefined" || crossOriginIsolated;
}

/** The bindings return their errors. */
function throwing(module: MainModule): Core {
  const guard = (call: (...args: unknown[]) => unknown) => {
    return (...args: unknown[]): unknown => {
      const result = call(...args);
      if (result instanceof Error) throw result;
      return result;
    };
  };
  const functions = Object.entries(module).filter(([, value]) => typeof value === "function");
  return Object.fromEntries(functions.map(([name, call]) => [name, guard(call as () => unknown)])) as never;
}

export async function loadCore(wantedThreads: number): Promise<LoadedCore> {
  const threads = canUseThreads() ? wantedThreads : 1;
  const build = threads > 1 ? await import("#core/threads") : await import("#core/single");
  const module: MainModule & { PThread?: { terminateAllThreads(): void } } = await build.default({
    extraThreads: threads - 1,
  });
  const core = throwing(module);
  core.setThreadCount(threads);
  return { core, threads, stopThreads: () => module.PThread?.terminateAllThreads() };
}

/** Lends `use` a value that lives in the core, and then frees it. */
export function withHandle<Handle extends { delete(): void }, T>(
  handle: Handle,
  use: (handle: Handle) => T,
): T {
  try {
    return use(handle);
  } finally {
    handle.delete();
  }
}

export interface CoreOutcome {
  type: OutcomeType;
  values: Float64Array;
  levels: number;
  events: Float64Array;
}

export function coreOutcome({ type, values, levels, events }: Outcome): CoreOutcome {
  return { type, values, levels: levels?.length ?? 0, events: events ?? new Float64Array() };
}
