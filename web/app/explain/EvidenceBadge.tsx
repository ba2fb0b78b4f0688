import type { JSX } from "preact";
import type { Evidence } from "../../engine/subgroups/evidence.ts";
import { evidenceColours } from "../../figures/common/palette.ts";
import { evidenceLabels } from "../../figures/prose/association.ts";
import "./EvidenceBadge.css";

export function EvidenceBadge({ evidence }: { evidence: Evidence }): JSX.Element {
  return (
    <span class={`evidence evidence-${evidence}`} style={{ "--colour": evidenceColours[evidence] }}>
      {evidenceLabels[evidence]}
    </span>
  );
}
