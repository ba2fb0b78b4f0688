import type { JSX } from "preact";

export function DataView(): JSX.Element {
  return <section />;
}
