import * as v from "valibot";

export const compareSettings = v.strictObject({});

export type CompareSettings = v.InferOutput<typeof compareSettings>;
