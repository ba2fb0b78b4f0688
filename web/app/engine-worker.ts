import { createEngine } from "../engine/engine.ts";
import { serveCalls } from "../engine/worker/host.ts";

// Each thread is a worker to start, and past this many that costs more than it gains.
serveCalls(createEngine({ threads: Math.min(8, navigator.hardwareConcurrency), reuse: true }));
