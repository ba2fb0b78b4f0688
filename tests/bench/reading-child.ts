// Reads one file in a process of its own, so that its peak memory is the reader's alone.
import { openAsBlob } from "node:fs";
import { readCohort } from "../../web/io/read/read.ts";

const source = { name: "omics.csv", data: await openAsBlob(process.argv[2]) };
const [memoryBefore, cpuBefore, start] = [process.memoryUsage().rss, process.cpuUsage(), performance.now()];
const { cohort } = await readCohort([source]);
const { user, system } = process.cpuUsage(cpuBefore);
const { values } = cohort.layers[0];
console.log(
  JSON.stringify({
    seconds: (performance.now() - start) / 1000,
    cpuSeconds: (user + system) / 1e6,
    peakBytes: 1024 * process.resourceUsage().maxRSS - memoryBefore,
    count: values.length,
    last: values[values.length - 1],
  }),
);
