import type { JSX } from "preact";
import { switchTheme, theme } from "./theme.ts";

export function ThemeSwitch(): JSX.Element {
  return (
    <button
      type="button"
      class="quiet theme-switch"
      aria-label="Dark theme"
      aria-pressed={theme.value === "dark"}
      title="Switch between light and dark"
      onClick={switchTheme}
    />
  );
}
