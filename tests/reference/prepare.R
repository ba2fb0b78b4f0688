# Each preparation step in base R, fitted on one table and applied to it and to a second one.
source("tests/reference/common.R")
set.seed(3)

counts <- function(n, p = 14) {
  x <- matrix(rnbinom(n * p, mu = rep(2^seq(1, 11, length.out = p), each = n), size = 3), n)
  with_gaps(x, rep(seq(0, 0.45, length.out = p), each = n))
}
first <- counts(30)
second <- counts(8)
first[, 2] <- 7

by_column <- function(x, values) matrix(values, nrow(x), ncol(x), byrow = TRUE)
fill <- function(x, values) ifelse(is.na(x), by_column(x, values), x)
variances <- function(x) apply(x, 2, var, na.rm = TRUE)

nearest <- function(reference, x, k) {
  # dist() scales a pair's sum up for the features that it lacks, which orders pairs as the mean does.
  d <- as.matrix(dist(rbind(x, reference)))[seq_len(nrow(x)), -seq_len(nrow(x))]
  for (at in which(is.na(x))) {
    i <- row(x)[at]
    j <- col(x)[at]
    x[i, j] <- mean(head(na.omit(reference[order(d[i, ], na.last = NA), j]), k))
  }
  x
}

steps <- list(
  cpm = function(reference, x, value) x / rowSums(x, na.rm = TRUE) * 1e6,
  `max-missing` = function(reference, x, value) x[, colMeans(is.na(reference)) <= value],
  `half-minimum` = function(reference, x, value) fill(x, apply(reference, 2, function(v) min(v[which(v > 0)]) / 2)),
  log2 = function(reference, x, value) log2(x + value),
  `min-variance` = function(reference, x, value) x[, variances(reference) > value],
  `most-variable` = function(reference, x, value) x[, sort(head(order(-variances(reference)), value))],
  median = function(reference, x, value) fill(x, apply(reference, 2, median, na.rm = TRUE)),
  knn = nearest,
  `z-score` = function(reference, x, value) {
    z <- scale(x, colMeans(reference, na.rm = TRUE), sqrt(variances(reference)))
    z[, variances(reference) == 0] <- 0 * x[, variances(reference) == 0]
    matrix(z, nrow(x))
  }
)

run <- function(...) {
  recipe <- c(...)
  a <- first
  b <- second
  for (name in names(recipe)) {
    b <- steps[[name]](a, b, recipe[[name]])
    a <- steps[[name]](a, a, recipe[[name]])
  }
  list(steps = lapply(names(recipe), function(name) list(name = name, value = recipe[[name]])), first = a, second = b)
}

carried <- apply(first, 2, function(v) sum(dist(na.omit(v))^2))
shares <- cumsum(sort(carried, decreasing = TRUE)) / sum(carried)
dominant <- seq_len(which(shares > 0.5)[1])

write_fixture("prepare", list(
  first = first, second = second,
  recipes = list(
    run(cpm = 0), run(`max-missing` = 0.2), run(`half-minimum` = 0), run(log2 = 1), run(`min-variance` = 0),
    run(`min-variance` = 500), run(`most-variable` = 5), run(median = 0), run(knn = 3), run(knn = 25),
    run(`z-score` = 0),
    run(cpm = 0, `max-missing` = 0.35, log2 = 0.5, `most-variable` = 8, knn = 4, `z-score` = 0)
  ),
  profile = list(
    known = sum(!is.na(first)), zeros = sum(first == 0, na.rm = TRUE), range = range(first, na.rm = TRUE),
    typical_positive = median(first[which(first > 0)]),
    dominant_features = I(order(-carried)[dominant]), dominant_share = shares[max(dominant)],
    histogram = hist(first, seq(min(first, na.rm = TRUE), max(first, na.rm = TRUE), length.out = 12),
                     right = FALSE, plot = FALSE)$counts,
    missing_by_feature = colMeans(is.na(first)), missing_by_sample = rowMeans(is.na(first))
  )
))
