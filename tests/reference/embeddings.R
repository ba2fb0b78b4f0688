source("tests/reference/clustering-data.R")

pca <- lapply(datasets[c("tilted", "wide", "line", "counts")], function(x) {
  fit <- prcomp(x, rank. = 3)
  variances <- fit$sdev^2 * (nrow(x) - 1) / nrow(x)
  list(scores = unname(fit$x), variances = I(head(variances, 3)), total = sum(variances))
})

# The share of each sample's ten nearest neighbours that the layout keeps.
preserved <- function(x, layout) {
  nearest <- function(y) apply(as.matrix(dist(y)) + diag(Inf, nrow(y)), 1, function(d) order(d)[1:10], simplify = FALSE)
  mean(mapply(function(a, b) length(intersect(a, b)), nearest(x), nearest(layout))) / 10
}
over_seeds <- function(score) sapply(1:20, function(seed) { set.seed(seed); score() })
mapped <- datasets[c("blobs", "tilted", "noise", "iris")]

umap <- lapply(mapped, function(x) over_seeds(function() {
  preserved(x, uwot::umap(x, n_neighbors = 20, min_dist = 0.01, init = "normlaplacian", n_threads = 1))
}))

run_tsne <- function(x, ...) Rtsne::Rtsne(x, perplexity = 20, pca = FALSE, check_duplicates = FALSE, ...)
# Rtsne reports a divergence with the Barnes-Hut error in it, so each layout is scored again without.
exact_divergence <- function(x, layout) run_tsne(x, theta = 1e-9, max_iter = 1, eta = 1e-12, Y_init = layout)$itercosts
tsne <- lapply(mapped, function(x) {
  scores <- over_seeds(function() { fit <- run_tsne(x); c(preserved(x, fit$Y), exact_divergence(x, fit$Y)) })
  list(preserved = scores[1, ], divergence = scores[2, ])
})

# The descent is chaotic, so only its first steps can be compared number by number.
start <- round(normal(nrow(datasets$noise), 2), 3)
steps <- run_tsne(datasets$noise, theta = 1e-9, max_iter = 10, eta = 8, Y_init = start, stop_lying_iter = 250, mom_switch_iter = 250)

write_fixture("embeddings", list(
  pca = pca, umap = umap, tsne = tsne, tsne_steps = list(start = start, layout = steps$Y),
  umap_curves = lapply(list(c(1, 0.01), c(1, 0.5), c(3, 0.1)), function(s) c(s, unname(uwot:::find_ab_params(s[1], s[2]))))
))
