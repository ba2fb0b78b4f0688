import { batch, signal } from "@preact/signals";
import type { Progress } from "../engine/job.ts";

export interface TaskControls {
  signal: AbortSignal;
  onProgress: (progress: Progress) => void;
}

/** One piece of background work as a view sees it. Its last result stays until a new one replaces it. */
export class Task<Result> {
  readonly result = signal<Result | undefined>(undefined);
  readonly status = signal<"idle" | "running" | "cancelled" | "failed">("idle");
  readonly progress = signal<Progress | undefined>(undefined);
  readonly error = signal<string | undefined>(undefined);
  private controller?: AbortController;

  /** Cancels any earlier run. Never rejects: a failure shows in `error`. */
  async run(work: (controls: TaskControls) => Promise<Result>): Promise<void> {
    this.controller?.abort();
    const { signal } = (this.controller = new AbortController());
    this.show("running");
    try {
      const result = await work({ signal, onProgress: (progress) => (this.progress.value = progress) });
      if (signal.aborted) return;
      batch(() => {
        this.result.value = result;
        this.show("idle");
      });
    } catch (error) {
      if (!signal.aborted) this.show("failed", (error as Error).message);
    }
  }

  cancel(): void {
    if (this.status.peek() !== "running") return;
    this.controller?.abort();
    this.show("cancelled");
  }

  /** Cancels, and forgets the result. */
  reset(): void {
    this.controller?.abort();
    batch(() => {
      this.result.value = undefined;
      this.show("idle");
    });
  }

  private show(status: Task<Result>["status"]["value"], error?: string): void {
    batch(() => {
      this.status.value = status;
      this.error.value = error;
      this.progress.value = undefined;
    });
  }
}
