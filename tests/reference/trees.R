# Distances and trees, from `dist`, `cor` and `hclust`.
source("tests/reference/common.R")
set.seed(1)

cosine <- function(x) outer(seq_len(nrow(x)), seq_len(nrow(x)), Vectorize(function(i, j) {
  both <- !is.na(x[i, ] + x[j, ]); a <- x[i, both]; b <- x[j, both]
  1 - sum(a * b) / sqrt(sum(a^2) * sum(b^2))
}))
distance <- function(x, name) {
  if (name == "cosine") return(as.dist(cosine(x)))
  if (!name %in% c("pearson", "spearman")) return(dist(x, name))
  as.dist((1 - cor(t(x), use = "pairwise.complete.obs", method = name)) / 2)
}
distances <- c("euclidean", "manhattan", "maximum", "canberra", "binary", "cosine", "pearson", "spearman")

measured <- matrix(round(rnorm(11 * 70), 3), 11)
counts <- matrix(rpois(10 * 25, 1.2), 10)
same_gaps <- measured
same_gaps[1:4, 3:9] <- NA
tables <- list(measured = measured, counts = counts, gaps = with_gaps(measured, 0.2),
               counts_with_gaps = with_gaps(counts, 0.15), same_gaps = same_gaps)

linkages <- c("ward.D2", "ward.D", "complete", "average", "mcquitty", "single", "median", "centroid")
trees_of <- function(x) list(data = x, trees = sapply(linkages, simplify = FALSE, function(linkage) {
  tree <- hclust(dist(x), linkage); n <- nrow(x)
  node <- function(side) ifelse(side < 0, -side - 1, n + side - 1)
  list(left = node(tree$merge[, 1]), right = node(tree$merge[, 2]), height = tree$height, order = tree$order,
       four_groups = cutree(tree, 4))
}))

write_fixture("trees", list(
  distances = lapply(tables, function(x) list(data = x, expected = sapply(distances, simplify = FALSE, function(name) c(distance(x, name))))),
  untied = trees_of(matrix(round(rnorm(40 * 6), 4), 40) + rep(0:3, 10)),
  tied = trees_of(matrix(rbinom(40 * 7, 2, 0.3), 40))
))
