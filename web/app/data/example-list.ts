// The example cohorts that the host lists in examples/index.json, and links that open them.
import * as v from "valibot";
import type { Source } from "../../io/read/source.ts";
import { lesson, view, viewNames, type ViewName } from "../state.ts";
import { loading, openExample } from "./loaded.ts";

const exampleList = v.array(
  v.object({
    id: v.string(),
    title: v.string(),
    description: v.optional(v.string(), ""),
    credit: v.optional(v.string(), ""),
    files: v.array(v.string()),
    /** The settings that it opens with. */
    analysis: v.optional(v.looseObject({}), {}),
  }),
);
export type Example = v.InferOutput<typeof exampleList>[number];

async function fetchExampleFile(path: string, signal: AbortSignal): Promise<Response> {
  const response = await fetch(`examples/${path}`, { signal }).catch(() => undefined);
  if (!response?.ok)
    throw new Error(`examples/${path} could not be loaded. Check the connection, and try again.`);
  return response;
}

export async function fetchExamples(signal: AbortSignal): Promise<Example[]> {
  const text = await (await fetchExampleFile("index.json", signal)).text();
  const { success, output, issues } = v.safeParse(v.pipe(v.string(), v.parseJson(), exampleList), text);
  if (!success)
    throw new Error(
      `examples/index.json is not a list of examples. ${v.summarize(issues.slice(0, 1) as typeof issues)}`,
    );
  return output;
}

export function showExample(
  { files, credit, analysis }: Example,
  shown: ViewName = "subgroups",
): Promise<void> {
  const fetchFiles = (signal: AbortSignal): Promise<Source[]> =>
    Promise.all(
      files.map(async (path) => ({
        name: path.replace(/.*\//, ""),
        data: await (await fetchExampleFile(path, signal)).blob(),
      })),
    );
  return openExample(fetchFiles, credit, shown, analysis);
}

/**
 * `#example=leukaemia&view=compare`, or `#view=learn&lesson=batch`.
 * The app reads such links and never writes to the address.
 */
export function followLink(fragment: string): void {
  const link = new URLSearchParams(fragment.slice(1));
  const shown = viewNames.find((name) => name === link.get("view"));
  lesson.value = link.get("lesson") ?? lesson.peek();
  const id = link.get("example");
  if (id === null) {
    view.value = shown ?? view.peek();
    return;
  }
  void loading.run(async ({ signal }) => {
    const example = (await fetchExamples(signal)).find((listed) => listed.id === id);
    if (!example) throw new Error(`This site has no example called "${id}".`);
    void showExample(example, shown);
  });
}
