import type { Job } from "../job.ts";
import type { CompareRequest, SearchRequest, SolutionRequest } from "./requests.ts";
import type { Comparison, ComparisonUpdate, SearchTests, Solution } from "./results.ts";

const pending = (): never => {
  throw new Error("Not built yet.");
};

export const compareOperations: {
  compare: (job: Job<ComparisonUpdate>, request: CompareRequest) => Comparison;
  searchTests: (job: Job, request: SearchRequest) => SearchTests;
  solution: (job: Job, request: SolutionRequest) => Solution;
} = { compare: pending, searchTests: pending, solution: pending };
