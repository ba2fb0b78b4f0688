// Light or dark: the system's, unless the user has switched.
import { computed, signal } from "@preact/signals";
import { darkFigureRules } from "../figures/common/dark.ts";

export type Theme = "light" | "dark";

const storageKey = "cohortree-theme";
const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const system = signal<Theme>(prefersDark.matches ? "dark" : "light");
const chosen = signal<Theme | undefined>(undefined);

export const theme = computed(() => chosen.value ?? system.value);

/** A browser may forbid storage, in a frame for one. The choice then lasts for the visit. */
function withStorage(use: (storage: Storage) => void): void {
  try {
    use(localStorage);
  } catch {
    return;
  }
}

/** Switching back to the system's theme follows the system again. */
export function switchTheme(): void {
  const next = theme.value === "dark" ? "light" : "dark";
  chosen.value = next === system.value ? undefined : next;
  withStorage((storage) =>
    chosen.value ? storage.setItem(storageKey, next) : storage.removeItem(storageKey),
  );
}

export function applyTheme(): void {
  withStorage((storage) => {
    chosen.value = (["light", "dark"] as const).find((name) => name === storage.getItem(storageKey));
  });
  prefersDark.addEventListener("change", ({ matches }) => (system.value = matches ? "dark" : "light"));
  theme.subscribe((name) => (document.documentElement.dataset.theme = name));
  const style = document.head.appendChild(document.createElement("style"));
  style.textContent = `@media screen { [data-theme="dark"] .figure { ${darkFigureRules()} } }`;
}
