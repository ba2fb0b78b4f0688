/** What is known about genes, from the user's files. Identifiers are as the files spell them. */
export interface Knowledge {
  /** One for each gene-set file. */
  collections: Collection[];
  network?: Network;
  /** Tables of identifiers that name the same gene. */
  mappings: Mapping[];
  /** Lists of genes, such as those linked to a disease. */
  geneLists: GeneSet[];
}

export interface GeneSet {
  name: string;
  genes: string[];
}

export interface Collection {
  name: string;
  sets: GeneSet[];
}

/** Link i joins `genes[from[i]]` and `genes[to[i]]`, in no direction. */
export interface Network {
  name: string;
  genes: string[];
  from: Int32Array;
  to: Int32Array;
  /** The confidence in each link, if the file gives one. */
  scores?: Float32Array;
  /** The threshold that applies when the analysis sets none. */
  defaultMinScore?: number;
}

export interface Mapping {
  name: string;
  /** The identifiers in a row name one gene. */
  rows: string[][];
}

export const noKnowledge: Knowledge = { collections: [], mappings: [], geneLists: [] };
