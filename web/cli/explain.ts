import { sideGroups } from "../engine/explain/groups.ts";
import type { Stability, Subgroups } from "../engine/subgroups/results.ts";
import { baselineTable } from "../figures/prose/baseline.ts";
import { summarise, summaryText } from "../figures/prose/summary.ts";
import { toCsv } from "../io/write/csv.ts";
import { descriptionsTable, driversTable, survivalTable } from "../io/write/explain.ts";
import type { CommandStudy, Outputs } from "./study.ts";

/** The summary, and the tables that explain each valid split, named after it. */
export function explainOutputs(study: CommandStudy, result: Subgroups, stability?: Stability): Outputs {
  const { engine, cohort, analysis, listeners } = study;
  const outputs: Outputs = {
    "summary.txt": summaryText(summarise(result, { analysis, stability })),
    "summary_by_outcome.txt": summaryText(summarise(result, { analysis, by: "outcome" })),
  };
  for (const split of result.splits) {
    const groups = sideGroups(result, split);
    const descriptions = engine.describeGroups({ cohort, analysis, groups }, listeners);
    const associations = result.associations.filter((association) => association.split === split.name);
    const tables = {
      drivers: driversTable(engine.drivers({ cohort, analysis, groups, top: 0 }, listeners)),
      baseline: baselineTable(groups, descriptions, { associations, rule: analysis.subgroups.rule }),
      descriptives: descriptionsTable(groups, descriptions),
      survival: survivalTable(groups, descriptions),
    };
    for (const [name, table] of Object.entries(tables)) {
      // As text, a wide layer takes far less memory while the other splits are explained.
      if (table.rows.length > 0) outputs[`${name}_${split.name}.csv`] = toCsv(table);
    }
  }
  return outputs;
}
