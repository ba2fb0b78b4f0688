# Times Ward trees in R. Arguments: a file of doubles, row by row; its rows; its columns.
arguments <- commandArgs(TRUE)
n <- as.integer(arguments[2]); p <- as.integer(arguments[3])
x <- matrix(readBin(arguments[1], "double", n * p), n, byrow = TRUE)
seconds <- function(work) system.time(work)[["elapsed"]]

published <- seconds(tree <- hclust(dist(x), "ward.D2"))
tuned <- min(replicate(2, seconds({
  products <- tcrossprod(scale(x, scale = FALSE)); norms <- diag(products)
  fastcluster::hclust(as.dist(sqrt(pmax(outer(norms, norms, "+") - 2 * products, 0))), "ward.D2")
})))
linkage <- { d <- dist(x[, 1:50]); min(replicate(2, seconds(fastcluster::hclust(d, "ward.D2")))) }
cat(jsonlite::toJSON(list(published = published, tuned = tuned, linkage = linkage, order = tree$order - 1),
                     auto_unbox = TRUE))
