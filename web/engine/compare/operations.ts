import { compare } from "./compare.ts";
import { searchTests } from "./search.ts";
import { solution } from "./solution.ts";

export const compareOperations = { compare, searchTests, solution };
