// Files whose identifiers can be searched for, and whose names would do harm if they were taken for code.
import { toCsv } from "../../web/io/write/csv.ts";
import { simulateCohort } from "../support/simulate.ts";

export const marker = "QZX";

export const hostile = {
  outcome: `<img src=x onerror="alert(1)">`,
  formula: `=1+1 "a" & 'b'`,
  script: "מחלה 病気 </style>",
  level: "</text><script>alert(2)</script>",
  feature: "@SUM(1)]]><b>",
  sample: `+${marker}"<i>1`,
};

/** Small enough for the tree to name its samples, and untidy enough for the reader to quote many. */
export function markedFiles(count = 30): Record<string, string> {
  const { layers, outcomes } = simulateCohort({ samples: count, features: 4, groups: 2, separation: 5 });
  const ids = Array.from({ length: count }, (_, i) => (i === 0 ? hostile.sample : `${marker}${i}`));
  const omics = ids.map((id, i) => [id, ...layers[0].values.subarray(4 * i, 4 * i + 4)]);
  const clinical = ids.map((id, i) => [
    ...[id, `${marker}-patient-${i}`, 9 * (i % 2) + outcomes[0].values[i], outcomes[1].values[i]],
    ...[i % 2 ? hostile.level : "plain", i === 3 ? -5 : 10 + i, i % 3 ? 1 : 0],
  ]);
  omics[2][2] = "failed";
  omics.push([`${marker}-empty`, "", "", "", ""]);
  clinical.splice(5, 1, [`"${marker}" unpaired "${marker}"`, `${marker}-patient`, 1, 1, "plain", 1, 1]);
  const columns = [
    "sample",
    "patient_id",
    hostile.outcome,
    hostile.formula,
    hostile.script,
    "os_days",
    "os_event",
  ];
  // The apostrophes that guard a spreadsheet are not wanted in files that are to be read.
  const unguarded = (text: string) => text.replace(/"'([=+@])/g, '"$1');
  return {
    "omics.csv": unguarded(toCsv({ columns: ["sample", hostile.feature, "F2", "F3", "F4"], rows: omics })),
    "clinical.csv": unguarded(toCsv({ columns, rows: clinical })),
  };
}
