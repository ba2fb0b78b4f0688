# Times distances or linkages. Arguments: a file of doubles, row by row; its rows; "distance" or "linkage"; names.
arguments <- commandArgs(TRUE)
x <- matrix(readBin(arguments[1], "double", file.size(arguments[1]) / 8), as.integer(arguments[2]), byrow = TRUE)
use <- if (anyNA(x)) "pairwise.complete.obs" else "everything"

distance <- function(name) switch(name,
  cosine = as.dist(1 - tcrossprod(x / sqrt(rowSums(x^2)))),
  pearson = , spearman = as.dist((1 - cor(t(x), use = use, method = name)) / 2),
  dist(x, name))
if (arguments[3] == "linkage") d <- dist(x)
work <- if (arguments[3] == "linkage") function(name) fastcluster::hclust(d, name)$height else distance

cat(jsonlite::toJSON(auto_unbox = TRUE, digits = NA, sapply(arguments[-(1:3)], simplify = FALSE, function(name) {
  seconds <- system.time(values <- work(name))[["elapsed"]]
  list(seconds = seconds, sum = sum(values))
})))
