# Times the comparison grid as a plain R loop. Arguments: the data and the folds as doubles, row by row; the
# sample count. One PCA serves every dimension, and one tree or agglomeration every k.
suppressMessages({ library(cluster); library(mclust) })
arguments <- commandArgs(TRUE)
n <- as.integer(arguments[3])
read_rows <- function(path) matrix(readBin(path, "double", file.size(path) / 8), n, byrow = TRUE)
x <- read_rows(arguments[1]); folds <- read_rows(arguments[2]); ks <- 2:6
set.seed(1)

methods <- list(
  kmeans = function(y) lapply(ks, function(k) suppressWarnings(kmeans(y, k, iter.max = 100, nstart = 100))$cluster),
  diana = function(y) { tree <- as.hclust(diana(dist(y))); lapply(ks, function(k) cutree(tree, k)) },
  gmm = function(y) {
    bic <- mclustBIC(y, ks, c("EII", "VII", "EEI", "VEI", "EVI", "VVI", "EEE", "EEV", "VEV", "VVV"),
                     prior = priorControl(), verbose = FALSE)
    lapply(ks, function(k) summary(bic, y, G = k)$classification)
  })

fit_all <- function(kept) {
  scores <- prcomp(x[kept, ], rank. = 8)$x
  unlist(lapply(2:8, function(d) unlist(lapply(methods, function(fit) fit(scores[, 1:d])), FALSE)), FALSE)
}

timing <- system.time({
  distances <- as.matrix(dist(x)); silhouettes <- NULL; stabilities <- NULL
  for (fold_of in asplit(folds, 2)) {
    whole <- fit_all(1:n)
    for (fold in unique(fold_of)) {
      kept <- fold_of != fold; fits <- fit_all(kept); own <- as.dist(distances[kept, kept])
      silhouettes <- cbind(silhouettes, sapply(fits, function(labels) mean(silhouette(labels, own)[, "sil_width"])))
      stabilities <- cbind(stabilities, mapply(function(labels, all) adjustedRandIndex(labels, all[kept]), fits, whole))
    }
  }
})
cat(jsonlite::toJSON(list(seconds = timing[["elapsed"]], silhouette = unname(rowMeans(silhouettes)),
                          stability_ari = unname(rowMeans(stabilities))), auto_unbox = TRUE, digits = NA))
