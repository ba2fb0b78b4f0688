// `npm run bench` runs every NAME.bench.ts in this folder; `npm run bench -- NAME` runs one.
import { readdirSync } from "node:fs";
import { cpus } from "node:os";

const all = readdirSync("tests/bench").flatMap((file) => /^(.*)\.bench\.ts$/.exec(file)?.[1] ?? []);
const chosen = process.argv.length > 2 ? process.argv.slice(2) : all;
console.log(`${cpus().length} × ${cpus()[0].model}, Node ${process.version}`);
for (const name of chosen) {
  if (!all.includes(name))
    throw new Error(`There is no benchmark "${name}". Choose from: ${all.join(", ")}.`);
  console.log(`\n${name}`);
  await import(`./${name}.bench.ts`);
}
