import type { Command } from "commander";

export function addSubgroupsCommand(_program: Command): void {}
