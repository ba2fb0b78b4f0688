import { describeFeature, describeGroups } from "./describe.ts";
import { drivers } from "./drivers.ts";

export const explainOperations = { describeGroups, describeFeature, drivers };
