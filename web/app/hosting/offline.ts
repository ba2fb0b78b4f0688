/** Offline use and threads begin with the next visit: reloading now could discard what the user has dropped. */
export function registerServiceWorker(): void {
  if (!import.meta.env.PROD || !("serviceWorker" in navigator)) return;
  // Refused in some private windows and frames, where the app works without it.
  const register = (): void =>
    void navigator.serviceWorker.register("./service-worker.js").catch(() => undefined);
  // Later, so that its downloads do not compete with the first figure's.
  setTimeout(register, 1500);
}
