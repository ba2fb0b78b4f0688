import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Layer } from "../../engine/cohort.ts";
import type { Found } from "../../figures/subgroups/scene.ts";

interface Match {
  name: string;
  where: string;
  found: Found;
}

const mostMatches = 8;

/** Shorter names first, which puts an exact match at the top. */
function findMatches(query: string, samples: string[], layers: SearchProps["layers"]): Match[] {
  const wanted = query.trim().toLowerCase();
  if (wanted === "") return [];
  const among = (names: string[]): string[] => names.filter((name) => name.toLowerCase().includes(wanted));
  const matches = [
    ...among(samples).map((sample) => ({ name: sample, where: "sample", found: { sample } })),
    ...layers.flatMap(({ name: layer, features }) =>
      among(features).map((feature) => ({ name: feature, where: layer, found: { layer, feature } })),
    ),
  ];
  return matches.sort((a, b) => a.name.length - b.name.length).slice(0, mostMatches);
}

interface SearchProps {
  samples: string[];
  layers: Pick<Layer, "name" | "features">[];
  found?: Found;
  onFind: (found?: Found) => void;
}

export function Search({ samples, layers, found, onFind }: SearchProps): JSX.Element {
  const [query, setQuery] = useState<string>();
  const matches = useMemo(() => findMatches(query ?? "", samples, layers), [query, samples]);
  const foundName = found && ("sample" in found ? found.sample : found.feature);

  function choose(match?: Match): void {
    setQuery(undefined);
    onFind(match?.found);
  }
  return (
    <form
      class="figure-search"
      role="search"
      onSubmit={(event) => {
        event.preventDefault();
        if (matches.length > 0) choose(matches[0]);
      }}
    >
      <input
        type="search"
        aria-label="Find a sample or feature"
        placeholder="Find a sample or feature"
        value={query ?? foundName ?? ""}
        onInput={({ currentTarget: { value } }) => (value === "" ? choose() : setQuery(value))}
      />
      {query && (
        <ul aria-label="Matches">
          {matches.map((match, index) => (
            <li key={index}>
              <button type="button" onClick={() => choose(match)}>
                <span>{match.name}</span> <span class="muted">{match.where}</span>
              </button>
            </li>
          ))}
          {matches.length === 0 && <li class="muted">No sample or feature has this in its name.</li>}
        </ul>
      )}
    </form>
  );
}
