// What kind of identifier a list of genes seems to use, for when two files have almost none in common.

const kinds: [description: string, pattern: RegExp][] = [
  ["Ensembl gene IDs", /^ENS[A-Z]*G\d{11}/],
  ["Ensembl transcript IDs", /^ENS[A-Z]*T\d{11}/],
  ["STRING protein IDs", /^\d+\.[A-Z]\w+$/],
  ["Ensembl protein IDs", /^ENS[A-Z]*P\d{11}/],
  ["Entrez gene IDs", /^\d+$/],
  ["RefSeq accessions", /^[NX][MRP]_\d+/],
  ["microarray probe IDs", /_(at|st)$|^ILMN_\d|^A_\d\d_P\d|^cg\d{8}$/],
  ["microRNA names", /^[a-z]{3}-(mir|let)-/i],
  ["UniProt accessions", /^([OPQ]\d[A-Z\d]{3}\d|[A-NR-Z]\d([A-Z][A-Z\d]{2}\d){1,2})(-\d+)?$/],
  ["two identifiers joined by |", /^[^|]+\|[^|]+$/],
  ["gene symbols in capitals, as for humans", /^[A-Z][A-Z\d-]{1,14}$|^C\d+orf\d+$/],
  ["gene symbols with one capital, as for mice", /^[A-Z][a-z\d-]{1,14}$/],
];

/** The kind that most of them are, if there is one. */
export function identifierKind(identifiers: string[]): string | undefined {
  const step = Math.ceil(identifiers.length / 500);
  const found = identifiers
    .filter((_, i) => i % step === 0)
    .map((identifier) => kinds.find(([, pattern]) => pattern.test(identifier))?.[0]);
  return kinds
    .map(([kind]) => kind)
    .find((kind) => found.filter((other) => other === kind).length > found.length / 2);
}

export interface Side {
  name: string;
  genes: string[];
}

function describe({ name, genes }: Side): string {
  const examples = [...new Set([genes[0], genes[genes.length >> 1]])]
    .map((gene) => `"${gene}"`)
    .join(" and ");
  return `"${name}" seems to use ${identifierKind(genes) ?? "names of no kind that is known here"}, such as ${examples}`;
}

/** Why two files may have almost no genes in common, and what to do. */
export function explainMismatch(first: Side, second: Side): string {
  const [one, other] = [first, second].map(({ genes }) => identifierKind(genes));
  const remedy = [one, other].includes("STRING protein IDs")
    ? "Add STRING's protein.info file, which gives their gene symbols."
    : one === other
      ? "Check that both are for the same species and kind of molecule."
      : "Add a table that maps one kind to the other, or use files with the same kind.";
  return `${describe(first)}; ${describe(second)}. ${remedy}`;
}
