// What keeps data in the browser: a policy that forbids every other origin, in the page and in every worker.

export const contentPolicy = [
  "default-src 'self'",
  // Blobs are the workers' first scripts and the user's own test.
  "script-src 'self' blob: 'wasm-unsafe-eval'",
  "worker-src 'self' blob:",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data: blob:",
  "frame-src blob:",
  "object-src 'none'",
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");

/** A browser allows threads only on a page that is isolated from other origins. */
export const isolationHeaders: Record<string, string> = {
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Embedder-Policy": "require-corp",
};

export const siteHeaders: Record<string, string> = {
  ...isolationHeaders,
  "Content-Security-Policy": contentPolicy,
};
