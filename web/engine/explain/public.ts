export type { DescribeRequest, FeatureRequest, GroupsRequest } from "./describe.ts";
export type { DriversRequest } from "./drivers.ts";
export { clustersOf, sideGroups } from "./groups.ts";
export type * from "./results.ts";
export { atRiskAt, survivalAt } from "./survival.ts";
