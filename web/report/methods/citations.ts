const works = {
  sgi: [
    "Buyukozkan et al. 2022",
    "Buyukozkan et al. (2022). SGI: automatic clinical subgroup identification in omics datasets. Bioinformatics.",
  ],
  cops: [
    "Rintala and Fortino",
    "Rintala T, Fortino V. COPS: Clustering algorithms for Omics-driven Patient Stratification. R package.",
  ],
  ward: [
    "Murtagh and Legendre 2014",
    "Murtagh F, Legendre P (2014). Ward's hierarchical agglomerative clustering method: which algorithms implement Ward's criterion? Journal of Classification 31, 274–295.",
  ],
  shuffles: [
    "Westfall and Young 1993",
    "Westfall PH, Young SS (1993). Resampling-Based Multiple Testing: Examples and Methods for p-Value Adjustment. Wiley.",
  ],
  fdr: [
    "Benjamini and Hochberg 1995",
    "Benjamini Y, Hochberg Y (1995). Controlling the false discovery rate: a practical and powerful approach to multiple testing. Journal of the Royal Statistical Society Series B 57, 289–300.",
  ],
  stability: [
    "Hennig 2007",
    "Hennig C (2007). Cluster-wise assessment of cluster stability. Computational Statistics & Data Analysis 52, 258–271.",
  ],
  silhouette: [
    "Rousseeuw 1987",
    "Rousseeuw PJ (1987). Silhouettes: a graphical aid to the interpretation and validation of cluster analysis. Journal of Computational and Applied Mathematics 20, 53–65.",
  ],
  gsva: [
    "Hänzelmann et al. 2013",
    "Hänzelmann S, Castelo R, Guinney J (2013). GSVA: gene set variation analysis for microarray and RNA-seq data. BMC Bioinformatics 14, 7.",
  ],
  snf: [
    "Wang et al. 2014",
    "Wang B, Mezlini AM, Demir F, et al. (2014). Similarity network fusion for aggregating data types on a genomic scale. Nature Methods 11, 333–337.",
  ],
  umap: [
    "McInnes and Healy 2018",
    "McInnes L, Healy J (2018). UMAP: Uniform Manifold Approximation and Projection for Dimension Reduction. arXiv:1802.03426.",
  ],
  tsne: [
    "van der Maaten and Hinton 2008",
    "van der Maaten L, Hinton G (2008). Visualizing data using t-SNE. Journal of Machine Learning Research 9, 2579–2605.",
  ],
  louvain: [
    "Blondel et al. 2008",
    "Blondel VD, Guillaume J-L, Lambiotte R, Lefebvre E (2008). Fast unfolding of communities in large networks. Journal of Statistical Mechanics, P10008.",
  ],
  gmm: [
    "Scrucca et al. 2016",
    "Scrucca L, Fop M, Murphy TB, Raftery AE (2016). mclust 5: clustering, classification and density estimation using Gaussian finite mixture models. The R Journal 8(1), 289–317.",
  ],
} satisfies Record<string, [inText: string, reference: string]>;

export const cited = (work: keyof typeof works): string => works[work][0];

/** The works that a text cites, by first author. */
export function referencesIn(text: string): string[] {
  return Object.values(works)
    .filter(([inText]) => text.includes(inText))
    .map(([, reference]) => reference)
    .sort(new Intl.Collator("en").compare);
}
