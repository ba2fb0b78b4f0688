let isConfined = false;

/**
 * A worker loaded from a URL takes its policy from the host's headers, and a static host sends none. One loaded
 * from a blob inherits its creator's. From this call on, every worker started here is of the second kind,
 * Emscripten's threads included.
 */
export function confineWorkers(): void {
  if (isConfined) return;
  isConfined = true;
  globalThis.Worker = class extends Worker {
    constructor(script: string | URL, options?: WorkerOptions) {
      const address = JSON.stringify(new URL(script, location.href));
      const source = options?.type === "module" ? `import ${address};` : `importScripts(${address});`;
      super(URL.createObjectURL(new Blob([source], { type: "text/javascript" })), options);
    }
  };
}
