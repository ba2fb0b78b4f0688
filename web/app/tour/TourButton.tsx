import type { ComponentChildren, JSX } from "preact";
import { fetchExamples, showExample } from "../data/example-list.ts";
import { loaded, loading } from "../data/loaded.ts";

/** Opens the site's first example, and tours it unless that fails or the user keeps their own work. */
function openTour(): void {
  const before = loaded.peek();
  void loading.run(async ({ signal }) => {
    const [examples, { startTour }] = await Promise.all([fetchExamples(signal), import("./Tour.tsx")]);
    const first = examples.at(0);
    if (!first) throw new Error("This site has no example to tour.");
    await showExample(first);
    if (loaded.peek() !== before && loaded.peek()?.credit === first.credit) startTour();
  });
}

export function TourButton({ children }: { children: ComponentChildren }): JSX.Element {
  return (
    <button type="button" class="link" onClick={openTour}>
      {children}
    </button>
  );
}
