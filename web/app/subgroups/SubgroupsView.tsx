import type { JSX } from "preact";

export function SubgroupsView(): JSX.Element {
  return <section />;
}
