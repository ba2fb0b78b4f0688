import type { Cohort } from "../cohort.ts";
import type { Listeners } from "../job.ts";
import { confineWorkers } from "./confine.ts";
import type { CallMessage, ReplyMessage } from "./protocol.ts";

type Calls<Api> = Record<keyof Api, (request: never, listeners: never) => unknown>;
type CallOptions<Call extends (...args: never) => unknown> = NonNullable<Parameters<Call>[1]> & {
  signal?: AbortSignal;
};

/**
 * Runs calls in a worker, one at a time. Cancelling ends the worker, which stops any computation at once;
 * the page keeps the data, and the next call starts a new one.
 */
export class WorkerClient<Api extends Calls<Api>> {
  private worker?: Worker;
  private held: Partial<Cohort> = {};
  private queue: Promise<unknown> = Promise.resolve();

  constructor(private readonly startWorker: () => Worker) {}

  /** Starts the worker ahead of its first call. */
  warmUp(): Worker {
    if (!this.worker) {
      confineWorkers();
      this.worker = this.startWorker();
      this.worker.onerror = () => this.stop();
    }
    return this.worker;
  }

  /** Rejects with the signal's reason when cancelled, and with a plain message on any failure. */
  call<Name extends keyof Api & string>(
    name: Name,
    request: Parameters<Api[Name]>[0],
    options?: CallOptions<Api[Name]>,
  ): Promise<Awaited<ReturnType<Api[Name]>>> {
    const result = this.queue.then(() => this.send(name, request, options ?? {}));
    this.queue = result.catch(() => undefined);
    return result as never;
  }

  /** Frees the worker's memory. */
  private stop(): void {
    this.worker?.terminate();
    this.worker = undefined;
    this.held = {};
  }

  private message(name: string, { cohort, ...request }: { cohort?: Cohort }): CallMessage {
    if (!cohort) return { name, request };
    const parts = Object.keys({ ...this.held, ...cohort }) as (keyof Cohort)[];
    const changed = parts.filter((part) => cohort[part] !== this.held[part]);
    this.held = cohort;
    return { name, request, cohortChanges: Object.fromEntries(changed.map((part) => [part, cohort[part]])) };
  }

  private async send(
    name: string,
    request: object,
    { signal, onProgress, onUpdate }: Listeners<unknown> & { signal?: AbortSignal },
  ): Promise<unknown> {
    signal?.throwIfAborted();
    const worker = this.warmUp();
    const listening = new AbortController();
    const untilSettled = { signal: listening.signal };
    return new Promise((resolve, reject) => {
      const abandon = (reason: Error): void => {
        this.stop();
        reject(reason);
      };
      const receive = ({ data }: MessageEvent<ReplyMessage>): void => {
        if (data.kind === "progress") onProgress?.(data.progress);
        else if (data.kind === "update") onUpdate?.(data.update);
        else if (data.kind === "result") resolve(data.result);
        else (data.fatal ? abandon : reject)(new Error(data.message));
      };
      const died = (): void =>
        abandon(new Error("The computation stopped unexpectedly. Your data is still loaded."));
      worker.addEventListener("message", receive, untilSettled);
      worker.addEventListener("error", died, untilSettled);
      worker.addEventListener("messageerror", died, untilSettled);
      signal?.addEventListener("abort", () => abandon(signal.reason as Error), untilSettled);
      try {
        worker.postMessage(this.message(name, request));
      } catch {
        abandon(new Error("There is not enough memory for this. Use fewer samples or features."));
      }
    }).finally(() => listening.abort());
  }
}
