// One channel carries progress, updates and the reply, so that they arrive in order.
import type { Cohort } from "../cohort.ts";
import type { Progress } from "../job.ts";

export interface CallMessage {
  name: string;
  /** Without its cohort. */
  request: object;
  /** The parts of the request's cohort that the worker does not hold already. */
  cohortChanges?: Partial<Cohort>;
}

export type ReplyMessage =
  | { kind: "progress"; progress: Progress }
  | { kind: "update"; update: unknown }
  | { kind: "result"; result: unknown }
  /** `fatal` means that the worker cannot be trusted with another call. */
  | { kind: "error"; message: string; fatal: boolean };
