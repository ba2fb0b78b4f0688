# Batch measures from their definitions, and topological overlap and eigengenes from WGCNA.
source("tests/reference/common.R")
suppressMessages({ library(WGCNA); library(cluster) })
set.seed(6)

n <- 30
batch <- factor(with_gaps(c(4, sample(1:3, n - 1, replace = TRUE)), 0.1))
shifts <- matrix(rnorm(4 * 14), 4)[ifelse(is.na(batch), 1, as.integer(batch)), ]
x <- round(matrix(rnorm(n * 14), n) + 0.6 * shifts + 50, 2)
day <- with_gaps(round(x[, 1] + rnorm(n), 1), 0.1)
gappy <- with_gaps(x, 0.15)

dsc <- function(x) {
  parts <- apply(x, 2, function(values) {
    groups <- split(values[!is.na(values)], batch[!is.na(values)], drop = TRUE)
    share <- lengths(groups) / sum(lengths(groups))
    c(sum(share * (sapply(groups, mean) - mean(unlist(groups)))^2), sum(share * sapply(groups, var), na.rm = TRUE))
  })
  sqrt(sum(parts[1, ]) / sum(parts[2, ]))
}
pca <- prcomp(x, rank. = 10)
known <- !is.na(batch)
width <- function(points) mean(silhouette(as.integer(batch[known]), dist(points))[, "sil_width"])
r2 <- function(variable) unname(apply(pca$x, 2, function(scores) summary(lm(scores ~ variable))$r.squared))

# 140 genes cross a word of the bit sets and a block of the kernel. Rounding makes ties.
samples <- 16
factors <- matrix(rnorm(samples * 3), samples)
genes <- round(factors[, rep(1:3, length.out = 140)] %*% diag(runif(140, -1, 2)) + rnorm(samples * 140, 8, 0.8), 1)
shown <- c(1, 64, 65, 129, 140)
overlap <- function(adjacency) TOMsimilarity(adjacency, TOMType = "unsigned", verbose = 0)[shown, ]
sets <- rep(1:3, length.out = 140)
eigengenes <- function(x, scale) {
  found <- moduleEigengenes(x, sets, scale = scale, nPC = 1)
  list(values = unname(t(as.matrix(found$eigengenes))), shares = unname(unlist(found$varExplained)),
       memberships = unname(cor(x[, sets == 1], found$eigengenes[[1]])[, 1]))
}

write_fixture("batches-and-modules", list(
  batch = list(data = x, gappy = gappy, batch = as_outcome(batch), day = as_outcome(day), dsc = dsc(x),
               gappy_dsc = dsc(gappy), shares = (pca$sdev^2 / sum(pca$sdev^2))[1:10],
               silhouette = width(pca$x[known, ]), silhouettes = unname(apply(pca$x[known, ], 2, width)),
               r2 = r2(batch), day_r2 = r2(day)),
  modules = list(data = genes, shown = shown,
                 unweighted = overlap(1 * (round(abs(stats::cor(genes, method = "spearman")), 12) > 0.5)),
                 weighted = overlap(adjacency(genes, power = 5)),
                 standardised = eigengenes(genes, TRUE), centred = eigengenes(scale(genes, scale = FALSE), FALSE))
))
