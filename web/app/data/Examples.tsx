import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { Source } from "../../io/read/source.ts";
import { Task } from "../task.ts";
import { Notice } from "../ui/Notice.tsx";
import { openExample } from "./loaded.ts";

interface Example {
  id: string;
  title: string;
  description: string;
  credit: string;
  files: string[];
}

async function fetchExampleFile(path: string, signal: AbortSignal): Promise<Response> {
  const response = await fetch(`examples/${path}`, { signal }).catch(() => undefined);
  if (!response?.ok)
    throw new Error("The examples could not be loaded. Check the connection, and try again.");
  return response;
}

function open({ files, credit }: Example): void {
  const fetchFiles = (signal: AbortSignal): Promise<Source[]> =>
    Promise.all(
      files.map(async (path) => ({
        name: path.replace(/.*\//, ""),
        data: await (await fetchExampleFile(path, signal)).blob(),
      })),
    );
  void openExample(fetchFiles, credit);
}

const index = new Task<Example[]>();
const loadIndex = (): void =>
  void index.run(
    async ({ signal }) => (await (await fetchExampleFile("index.json", signal)).json()) as Example[],
  );

export function Examples(): JSX.Element {
  useEffect(() => (index.result.peek() ? undefined : loadIndex()), []);
  return (
    <section class="stack" aria-label="Examples">
      <h2>Or try an example</h2>
      {index.error.value && (
        <Notice action={{ label: "Try again", onClick: loadIndex }}>The examples could not be loaded.</Notice>
      )}
      <div class="examples">
        {index.result.value?.map((example) => (
          <button
            key={example.id}
            type="button"
            class="example"
            data-example={example.id}
            onClick={() => open(example)}
          >
            <strong>{example.title}</strong>
            <span>{example.description}</span>
            <span class="caption">{example.credit}</span>
          </button>
        ))}
      </div>
    </section>
  );
}
