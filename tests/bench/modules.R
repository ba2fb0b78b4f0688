# Modules with WGCNA, step by step. Arguments: the file, samples, genes, and the power (0 for a threshold of 0.5).
suppressMessages(library(WGCNA))
args <- commandArgs(trailingOnly = TRUE)
n <- as.integer(args[2])
p <- as.integer(args[3])
power <- as.integer(args[4])
data <- matrix(readBin(args[1], "double", n * p), n, p, byrow = TRUE)

seconds <- system.time({
  strength <- abs(cor(apply(data, 2, rank)))
  distances <- 1 - TOMsimilarity(if (power > 0) strength^power else 1 * (strength > 0.5), verbose = 0)
  tree <- fastcluster::hclust(as.dist(distances), "average")
  labels <- dynamicTreeCut::cutreeDynamic(tree, distM = distances, cutHeight = 0.995, minClusterSize = 20,
                                          deepSplit = 2, pamStage = FALSE, verbose = 0)
  labels <- mergeCloseModules(data, labels, cutHeight = 0.15, useAbs = TRUE, verbose = 0)$colors
})[["elapsed"]]
cat(jsonlite::toJSON(list(seconds = seconds, labels = unname(labels)), auto_unbox = TRUE))
