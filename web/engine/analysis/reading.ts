import * as v from "valibot";

export const readingSettings = v.strictObject({});

export type ReadingSettings = v.InferOutput<typeof readingSettings>;
