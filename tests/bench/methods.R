# Times the R packages behind the embeddings and clusterers. The arguments and the output are those of methods.cpp.
suppressMessages({ library(cluster); library(mclust); library(Matrix) })
arguments <- commandArgs(TRUE)
n <- as.integer(arguments[2]); p <- as.integer(arguments[3])
x <- matrix(readBin(arguments[1], "double", n * p), n, byrow = TRUE)
fifty <- prcomp(x, rank. = 50)$x; eight <- fifty[, 1:8]; two <- fifty[, 1:2]
d <- dist(eight)
set.seed(1)

over_k <- function(objective) sum(sapply(2:6, objective))
best_kmeans <- function(y, k) suppressWarnings(kmeans(y, k, iter.max = 100, nstart = 100))$tot.withinss
run_kmeans <- function(y) over_k(function(k) best_kmeans(y, k))
run_mixtures <- function(y) sum(apply(mclustBIC(y, 2:6, prior = priorControl(), verbose = FALSE), 1, max, na.rm = TRUE))
cluster_eigenvectors <- function(kernel) {
  vectors <- eigen(kernel, symmetric = TRUE)$vectors
  0 * over_k(function(k) best_kmeans(vectors[, 1:k], k))
}

methods <- list(
  pca = function() prcomp(x, rank. = 8)$sdev[8]^2 * (n - 1) / n,
  `kmeans-2` = function() run_kmeans(two), `kmeans-8` = function() run_kmeans(eight),
  `kmeans-50` = function() run_kmeans(fifty), `kmeans-all` = function() run_kmeans(x),
  `mixtures-2` = function() run_mixtures(two), `mixtures-8` = function() run_mixtures(eight),
  `mixtures-50` = function() run_mixtures(fifty),
  diana = function() max(diana(d)$height),
  pam = function() over_k(function(k) n * pam(d, k, pamonce = 3, keep.diss = FALSE)$objective[["swap"]]),
  louvain = function() {
    nearest <- apply(as.matrix(d), 1, function(row) order(row)[2:31])
    shared <- summary(triu(crossprod(sparseMatrix(c(nearest), rep(1:n, each = 30), x = 1)), 1))
    graph <- igraph::make_graph(rbind(shared$i, shared$j), n, directed = FALSE)
    igraph::modularity(igraph::cluster_louvain(graph, weights = shared$x / (60 - shared$x)))
  },
  # Less than Spectrum does: a plain kernel, with no shared neighbours or diffusion, and one decomposition for all k.
  spectral = function() 0 * eigen(exp(-as.matrix(d / median(d))^2), symmetric = TRUE)$values[1],
  `kernel-kmeans` = function() cluster_eigenvectors(cov2cor(tcrossprod(scale(x, scale = FALSE)))),
  umap = function() 0 * uwot::umap(fifty, n_neighbors = 20, min_dist = 0.01, init = "normlaplacian", n_threads = 1)[1],
  tsne = function() 0 * Rtsne::Rtsne(fifty, perplexity = 45, pca = FALSE)$N
)

for (package in c("igraph", "uwot", "Rtsne")) loadNamespace(package)
timed <- lapply(arguments[-(1:4)], function(name) {
  runs <- replicate(as.integer(arguments[4]), c(sum(system.time(objective <- methods[[name]]())[1:2]), objective))
  list(name = name, seconds = min(runs[1, ]), objective = runs[2, ncol(runs)])
})
cat(jsonlite::toJSON(timed, auto_unbox = TRUE, digits = NA))
