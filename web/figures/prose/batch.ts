// Batch effects, in words.
import { dscGuide, type BatchCheck } from "../../engine/batch/results.ts";
import type { BatchTest } from "../../engine/subgroups/results.ts";
import { formatPercent } from "../common/format.ts";
import { pInWords } from "./association.ts";

/** A component counts as a variable's when the variable explains this much of it. */
const mostOf = 0.5;

/** A sentence on each batch variable. One component can follow a batch while the DSC stays low. */
export function batchVerdicts(check: BatchCheck): { text: string; isWarning: boolean }[] {
  return check.variables
    .filter(({ isBatch }) => isBatch)
    .map(({ outcome: { name }, dsc, mostR2, r2, note }) => {
      const where = `In "${check.layer}"${check.asRead ? " as read" : ""},`;
      if (Number.isNaN(mostR2)) return { text: `${name} cannot be checked. ${note}`, isWarning: true };
      const c = r2.indexOf(mostR2);
      const component = `explains ${formatPercent(mostR2)} of PC${c + 1}, which holds ${formatPercent(check.shares[c])} of the variance`;
      const guide =
        dsc > dscGuide
          ? `above ${dscGuide}, which suggests a batch effect`
          : `not above the guide of ${dscGuide}`;
      const text = Number.isNaN(dsc)
        ? `${where} ${name} ${component}.`
        : `${where} the DSC of ${name} is ${dsc.toFixed(2)}: ${guide}. ${dsc <= dscGuide && mostR2 >= mostOf ? "But " : ""}${name} ${component}.`;
      return { text, isWarning: dsc > dscGuide || mostR2 >= mostOf };
    });
}

/** For a split that follows these batch variables. */
export function batchWarning(tests: BatchTest[]): string {
  const named = tests.map(({ variable, pAdjusted }) => `${variable} (${pInWords("adjusted p", pAdjusted)})`);
  return `This split follows the batch variable${tests.length > 1 ? "s" : ""} ${named.join(", ")}, so its differences may be technical.`;
}
