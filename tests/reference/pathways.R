source("tests/reference/common.R")
set.seed(1)
samples <- 14
genes <- 150
named <- function(x) matrix(x, samples, dimnames = list(paste0("s", 1:samples), paste0("g", 1:genes)))
continuous <- named(round(rnorm(samples * genes, rep(runif(genes, 2, 10), each = samples)) + rt(samples * genes, 3), 2))
counts <- named(rnbinom(samples * genes, size = 3, mu = rep(10^runif(genes, -0.5, 4), each = samples)))
# In these genes one sample lies so far out that only the faint tails of the others order them.
continuous[1, 101:140] <- round(apply(continuous[-1, 101:140], 2, function(x) min(x) - runif(1, 1.7, 2.4) * sd(x)), 2)
continuous[, 7] <- 3
counts[, 7] <- 0
sets <- lapply(c(2, 5, 5, 12, 30, 80), function(size) sort(sample(genes, size)))
sets[[4]] <- sort(union(sets[[4]], 7))
names(sets) <- paste0("set", seq_along(sets))
batches <- sample(rep(1:2, c(6, 8)))

gsva <- function(x, kernel) {
  by_name <- lapply(sets, function(set) colnames(x)[set])
  t(suppressWarnings(GSVA::gsva(t(x), by_name, kcdf = kernel, verbose = FALSE)))
}

# The package reads its normal distribution function from a table. This is the definition without one.
exact_gsva <- function(x, reference = x) {
  kept <- which(apply(reference, 2, sd) > 0)
  z <- sapply(kept, function(g) rowMeans(pnorm(outer(x[, g], reference[, g], "-") / (sd(reference[, g]) / 4))))
  p <- length(kept)
  sapply(sets, function(set) apply(z, 1, function(standing) {
    inside <- kept[order(standing, decreasing = TRUE)] %in% set
    weights <- abs(p:1 - p / 2) * inside
    walk <- cumsum(weights / sum(weights) - (!inside) / sum(!inside))
    max(0, walk) + min(0, walk)
  }))
}

by_batch <- matrix(0, samples, length(sets))
for (batch in 1:2) by_batch[batches == batch, ] <- exact_gsva(continuous[batches == batch, ])
ranks <- t(apply(counts, 1, rank))

# Two components and an isolated node; the long path leaves its far end with a tiny share of the walk.
nodes <- 60
links <- rbind(matrix(sample(30, 160, TRUE), ncol = 2), cbind(30:54, 31:55), cbind(56:58, 57:59))
graph <- igraph::simplify(igraph::make_graph(t(links), nodes, directed = FALSE))
adjacency <- as.matrix(igraph::as_adjacency_matrix(graph))
degree <- pmax(rowSums(adjacency), 1)
seeds <- rbind(replace(numeric(nodes), c(2, 9), 1), replace(numeric(nodes), c(5, 57, 60), c(1, 2, 0.5)), runif(nodes) < 0.3)
walks <- function(transition, restart) {
  y <- solve(diag(nodes) - (1 - restart) * transition, restart * t(seeds))
  t(y) / colSums(y)
}

write_fixture("pathways", list(
  continuous = continuous, counts = counts, sets = unname(sets), batches = batches,
  gaussian = gsva(continuous, "Gaussian"), poisson = gsva(counts, "Poisson"),
  exact = exact_gsva(continuous), by_batch = by_batch,
  against_reference = exact_gsva(continuous[batches == 1, ], continuous[batches == 2, ]),
  diffrank = sapply(sets, function(set) rowMeans(ranks[, set]) - rowMeans(ranks[, -set])),
  nodes = nodes, from = links[, 1], to = links[, 2], links = igraph::ecount(graph), seeds = seeds,
  symmetric = walks(adjacency / sqrt(outer(degree, degree)), 0.75),
  column = walks(t(adjacency / degree), 0.1)
))
