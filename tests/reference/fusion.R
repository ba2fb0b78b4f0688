source("tests/reference/common.R")
source("tests/reference/fusion-definitions.R")
set.seed(7)

simulate <- function(n, features, separation) {
  Map(function(p, size) {
    centres <- matrix(rnorm(3 * p, sd = separation), 3)
    round(centres[rep_len(1:3, n), ] + rnorm(n * p), 2) * size
  }, features, c(1, 100, 0.01))
}
# Three rows of each fused matrix keep the fixture small.
some_rows <- function(x) unname(x[c(1, 17, nrow(x)), ])

# The second is large enough for the iterative eigensolvers; the first has more features than samples.
cases <- lapply(list(simulate(37, c(40, 30, 12), 0.8), simulate(101, c(12, 9, 7), 1.1)), function(layers) {
  weights <- c(0.5, 0.3, 0.2)
  kernels <- linear_kernels(layers)
  fused <- snf(layers)
  walked <- anf(layers)
  learned <- mkkm_mr(kernels, 3)
  loose <- mkkm_mr(kernels, 2, lambda = 0.01)
  problem <- nmf_problem(layers)
  start <- matrix(round(runif(4 * nrow(layers[[1]])), 2), ncol = 4)
  factors <- factor_model(layers, 4)
  list(
    layers = layers, weights = weights,
    snf = some_rows(fused), snf_weighted = some_rows(snf(layers, weights, 9, 5)),
    snf_vectors = snf_vectors(fused, 4), snf_labels = rotate(snf_vectors(fused, 3)),
    anf = some_rows(walked), anf_weighted = some_rows(anf(layers, weights, 9)),
    anf_vectors = anf_vectors(walked, 6), anf_labels = rotate(anf_vectors(walked, 3)),
    average = some_rows(weighted_sum(kernels, weights)),
    average_labels = kernel_kmeans(weighted_sum(kernels, equal_weights(layers)), 3),
    mkkm = learned[1:2], mkkm_loose = loose[1:2], mkkm_labels = kmeans_labels(learned$vectors, 3),
    nmf_start = start, nmf = nmf_from(problem, start), nmf_singular = intnmf(layers, 3, 1)[-1],
    nmf_labels = intnmf(layers, 3)$labels,
    factors = list(scores = factors$scores[, 1:2], explained = factors$explained[1:2, ], gains = diff(factors$bounds))
  )
})

# Kernels. The pathway has two components and a lone node; its third gene is not measured.
n <- 24
genes <- matrix(round(rt(n * 9, 3), 2), n)
binary <- rbind(matrix(rbinom((n - 2) * 8, 1, 0.3), n - 2), 0, 0)
links <- cbind(c(1, 2, 3, 1, 4, 2, 7), c(2, 3, 4, 5, 5, 6, 8))
graph <- igraph::add_vertices(igraph::graph_from_edgelist(links, directed = FALSE), 1)
adjacency <- as.matrix(igraph::as_adjacency_matrix(graph))
normalised <- function(a) { s <- ifelse(rowSums(a) > 0, 1 / sqrt(rowSums(a)), 0); a * outer(s, s) }
between <- igraph::betweenness(graph)
b <- between + rowSums(is.finite(igraph::distances(graph))) - 1
z <- scale(genes)
z[, 3] <- 0
walk_kernel <- function(seeds) {
  y <- t(solve(diag(9) - 0.3 * normalised(adjacency), t(seeds)))
  y <- y / pmax(rowSums(y), 1e-300)
  some_rows(standardise(y %*% (b * t(y))))
}
laplacian <- diag(as.numeric(rowSums(adjacency[-3, -3]) > 0)) - normalised(adjacency[-3, -3])
shared <- tcrossprod(binary)
jaccard <- shared / pmax(outer(rowSums(binary), rowSums(binary), "+") - shared, 1)
diag(jaccard) <- 1
manhattan <- dist(genes, "manhattan")
extreme <- qnorm(0.975)

write_fixture("fusion", list(cases = cases, kernels = list(
  genes = genes, binary = binary, from = links[, 1], to = links[, 2], betweenness = between, with_endpoints = b,
  gaussian = some_rows(standardise(exp(-as.matrix(manhattan)^2 / (2 * (0.5 * median(manhattan))^2)))),
  jaccard = some_rows(standardise(jaccard)),
  bwk = some_rows(standardise(genes[, -3] %*% (b[-3] * t(genes[, -3])))),
  pik = some_rows(standardise(z[, -3] %*% laplacian %*% t(z[, -3]))),
  up = walk_kernel(z > extreme), down = walk_kernel(z < -extreme),
  up_extreme = walk_kernel(z * (z > extreme)), up_all = walk_kernel(pmax(z, 0))
)))
