import * as v from "valibot";

export const preparationSettings = v.strictObject({});

export type PreparationSettings = v.InferOutput<typeof preparationSettings>;
