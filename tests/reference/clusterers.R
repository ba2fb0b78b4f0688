source("tests/reference/clustering-data.R")
library(cluster)

by_appearance <- function(labels) match(labels, unique(labels))
untied <- datasets[c("blobs", "tilted", "noise", "rings", "wide", "line")]

kmeans_fits <- lapply(untied, function(x) {
  seeds <- sample(which(!duplicated(x)), 4)
  from <- kmeans(x, x[seeds, , drop = FALSE], iter.max = 100, algorithm = "Lloyd")
  list(seeds = seeds, labels = by_appearance(from$cluster), sum_of_squares = from$tot.withinss,
       best = t(sapply(2:6, function(k) replicate(5, kmeans(x, k, iter.max = 100, nstart = 100)$tot.withinss))))
})

# Distances are rounded, so that both sides start from the very same numbers and the same ties.
rounded <- function(x) round(dist(x) * 1e4) / 1e4
diana_trees <- lapply(datasets, function(x) {
  tree <- as.hclust(diana(rounded(x)))
  nodes <- ifelse(tree$merge < 0, -tree$merge, nrow(x) + tree$merge)
  list(left = nodes[, 1], right = nodes[, 2], height = tree$height, order = tree$order)
})

pam_fits <- lapply(datasets, function(x) lapply(c(1, 2, 3, 5, 9), function(k) {
  fit <- pam(rounded(x), k)
  list(medoids = I(fit$id.med), labels = unname(fit$clustering), total = fit$objective[["swap"]] * nrow(x))
}))

nearest <- function(x, count) {
  d <- as.matrix(dist(x)) + diag(Inf, nrow(x))
  t(apply(d, 1, function(row) seq_along(row) %in% order(row)[1:count])) + 0
}

louvain <- lapply(untied[c("blobs", "tilted", "noise", "rings")], function(x) {
  shared <- tcrossprod(nearest(x, 30))
  graph <- igraph::graph_from_adjacency_matrix(shared / (60 - shared), "undirected", weighted = TRUE, diag = FALSE)
  fits <- replicate(10, igraph::cluster_louvain(graph), simplify = FALSE)
  list(labels = as.integer(fits[[1]]$membership), modularity = sapply(fits, igraph::modularity))
})

diagonal_mixture <- function(y, k) {
  z <- diag(k)[kmeans(y, k, nstart = 100)$cluster, ]
  for (step in 1:5) {
    logs <- apply(z, 2, function(w) {
      fit <- cov.wt(y, w, method = "ML")
      log(mean(w)) + colSums(dnorm(t(y), fit$center, sqrt(pmax(diag(fit$cov), 1e-10)), log = TRUE))
    })
    z <- prop.table(exp(logs - apply(logs, 1, max)), 1)
  }
  max.col(z, "first")
}

# Spectrum's definition in dense matrices. `labels` come from the matrix as it stands, which is not quite symmetric.
spectral <- Map(function(x, k) {
  d <- as.matrix(dist(x))
  scale <- apply(d, 1, function(row) sort(row)[4])
  a <- exp(-d^2 / (outer(scale, scale) * (tcrossprod(nearest(x, 7)) + 1)))
  a <- apply(a, 2, function(column) column * (rank(-column) <= 11))
  q <- a <- a / rowSums(a)
  for (step in 1:4) q <- a %*% q %*% t(a) + diag(nrow(x))
  decompose <- function(q) eigen(q / sqrt(outer(rowSums(q), rowSums(q))))
  y <- Re(decompose(t(q))$vectors[, 1:k])
  list(k = k, values = decompose((q + t(q)) / 2)$values[1:6],
       labels = by_appearance(diagonal_mixture(y / sqrt(rowSums(y^2)), k)))
}, datasets[c("blobs", "tilted", "rings")], c(4, 3, 2))

kernel_fits <- lapply(untied[c("tilted", "noise", "wide")], function(x, k = 3) {
  # The centred and normalised linear kernel is that of these points, so plain k-means is its reference.
  y <- scale(x, scale = FALSE)
  y <- y / sqrt(rowSums(y^2))
  refine <- function(labels) kmeans(y, rowsum(y, labels) / tabulate(labels), iter.max = 100, algorithm = "Lloyd")
  vectors <- eigen(tcrossprod(y), symmetric = TRUE)$vectors[, 1:k]
  pivots <- qr(t(vectors), LAPACK = TRUE)$pivot[1:k]
  pivoted <- apply(abs(solve(t(vectors[pivots, ]), t(vectors))), 2, which.max)
  best <- function(fits) fits[[which.min(sapply(fits, `[[`, "tot.withinss"))]]$cluster
  global <- rep(1, nrow(y))
  for (added in 2:k) global <- best(lapply(seq_len(nrow(y)), function(i) refine(replace(global, i, added))))
  kernelised <- best(lapply(seq_len(nrow(y)), function(seeds) {
    while (length(seeds) < k) seeds <- c(seeds, which.min(apply(tcrossprod(y, y[seeds, , drop = FALSE]), 1, max)))
    refine(apply(tcrossprod(y, y[seeds, ]), 1, which.max))
  }))
  lapply(list(spectral = kmeans(vectors, k, nstart = 1000)$cluster, qr = pivoted, `qr-refined` = refine(pivoted)$cluster,
              kernelised = kernelised, global = global), function(labels) {
    list(labels = by_appearance(labels), sum_of_squares = sum((y - apply(y, 2, ave, labels))^2))
  })
})

write_fixture("clusterers", list(kmeans = kmeans_fits, diana = diana_trees, pam = pam_fits, louvain = louvain,
                                 spectral = spectral, kernel_kmeans = kernel_fits))
