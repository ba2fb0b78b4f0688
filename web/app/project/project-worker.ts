import type { Cohort } from "../../engine/cohort.ts";
import type { Listeners } from "../../engine/job.ts";
import { serveCalls } from "../../engine/worker/host.ts";
import { cohortChecksum } from "../../io/project/checksum.ts";
import { makeProject, readProject, writeProject } from "../../io/project/project.ts";
import { findFiles, type FoundFile } from "../../io/project/reopen.ts";
import type { Work } from "../../io/project/work.ts";
import type { Source } from "../../io/read/source.ts";

// No request has a `cohort` of its own, which the worker would hold on to.
const calls = {
  async write({ work, withData }: { work: Work; withData: boolean }, listeners: Listeners) {
    const project = await makeProject(work, withData);
    const unreadable = project.files.filter(({ crc32 }) => crc32 === undefined).map(({ name }) => name);
    return { data: await writeProject(project, listeners), unreadable };
  },
  read: (source: Source) => readProject(source),
  findFiles: ({ files, offered }: { files: FoundFile[]; offered: Source[] }) => findFiles(files, offered),
  checksum: ({ of }: { of: Cohort }) => cohortChecksum(of),
};

/** Each can be cancelled, whether or not it reports progress. */
export type ProjectCalls = {
  [Name in keyof typeof calls]: (
    request: Parameters<(typeof calls)[Name]>[0],
    listeners: Listeners,
  ) => ReturnType<(typeof calls)[Name]>;
};

serveCalls(calls);
