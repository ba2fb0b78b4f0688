import type { JSX } from "preact";

const sources = [
  [
    "Gene sets",
    "A GMT file: Hallmark and others from MSigDB (gsea-msigdb.org), or ReactomePathways.gmt (reactome.org/download-data).",
  ],
  [
    "A network",
    "For RWR-FGSEA. Your species' protein.links and protein.info files from STRING (string-db.org, Download), or any table with two genes in each row.",
  ],
  [
    "An identifier map",
    "Only if the files name genes differently: a table with a column for each kind, such as an export from Ensembl BioMart (ensembl.org).",
  ],
  [
    "Disease genes",
    "Optional, for RWR-FGSEA: one gene on each line, such as a disease's targets from Open Targets (platform.opentargets.org).",
  ],
];

export function Sources(): JSX.Element {
  return (
    <>
      <dl class="pathway-sources">
        {sources.map(([what, where]) => (
          <div key={what}>
            <dt>{what}</dt>
            <dd>{where}</dd>
          </div>
        ))}
      </dl>
      <p class="caption">
        Download them yourself and drop them here, packed with gzip or not. Cohortree fetches nothing.
      </p>
    </>
  );
}
