import { existsSync, openAsBlob } from "node:fs";
import { readCohort, type Cohort } from "../../web/library.ts";
import { simulateCohort } from "../support/simulate.ts";

const folder = process.env.QMDIAB ?? "../shared/data/qmdiab";

/** The SGI paper's plasma cohort if it is at hand, and otherwise a simulated one of its size. */
export async function qmdiab(): Promise<Cohort> {
  if (existsSync(folder)) {
    const open = async (name: string) => ({ name, data: await openAsBlob(`${folder}/${name}`) });
    return (await readCohort([await open("plasma.csv"), await open("clinical.csv")])).cohort;
  }
  console.log("  QMDiab is not at hand, so a simulated cohort of its size stands in.");
  const cohort = simulateCohort({ samples: 356, features: 501, groups: 12, separation: 0.3 });
  const outcomes = Array.from({ length: 10 }, (_, i) => ({
    ...cohort.outcomes[i % 3],
    name: `outcome ${i + 1}`,
  }));
  return { ...cohort, outcomes };
}
