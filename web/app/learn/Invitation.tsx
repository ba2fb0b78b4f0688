import type { JSX } from "preact";
import { view } from "../state.ts";
import { TourButton } from "../tour/TourButton.tsx";

export function Invitation(): JSX.Element {
  return (
    <p class="muted">
      New here? <TourButton>Take a short tour</TourButton> of the first example, or{" "}
      <button type="button" class="link" onClick={() => (view.value = "learn")}>
        try six lessons
      </button>{" "}
      on how the methods work.
    </p>
  );
}
