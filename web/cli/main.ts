#!/usr/bin/env node
import { Command } from "commander";
import { version } from "../../package.json";
import { addBatchCommand } from "./batch.ts";
import { addCompareCommand } from "./compare.ts";
import { addInspectCommand } from "./inspect.ts";
import { addModulesCommand } from "./modules.ts";
import { addPathwaysCommand } from "./pathways.ts";
import { addRunCommand } from "./run.ts";
import { addServeCommand } from "./serve.ts";
import { addSubgroupsCommand } from "./subgroups.ts";

const program = new Command("cohortree")
  .description("Finds clinical subgroups in omics data.")
  .version(version);
for (const add of [
  addServeCommand,
  addInspectCommand,
  addSubgroupsCommand,
  addCompareCommand,
  addPathwaysCommand,
  addModulesCommand,
  addBatchCommand,
  addRunCommand,
])
  add(program);

try {
  await program.parseAsync();
} catch (error) {
  console.error(`error: ${(error as Error).message}`);
  process.exitCode = 1;
}
