# The datasets behind the embedding and clustering fixtures. Sourced by their scripts.
source("tests/reference/common.R")
set.seed(4)

normal <- function(n, p) matrix(rnorm(n * p), n)
groups <- function(sizes, p, apart) normal(sum(sizes), p) + apart * normal(length(sizes), p)[rep(seq_along(sizes), sizes), , drop = FALSE]
tilted <- function(n, p) normal(n, p) %*% normal(p, p) + rep(3 * rnorm(p), each = n)
angle <- runif(140, 0, 2 * pi)

datasets <- lapply(list(
  blobs = groups(c(60, 45, 30, 20), 5, 2),
  tilted = rbind(tilted(50, 3), tilted(40, 3), tilted(31, 3)),
  noise = normal(97, 8),
  rings = cbind(cos(angle), sin(angle)) * rep(c(1, 3), 70) + 0.12 * normal(140, 2),
  wide = groups(c(12, 10, 8), 45, 0.6),
  line = groups(c(40, 33), 1, 4),
  # Few distinct values, so that samples repeat and distances tie.
  counts = matrix(rpois(70 * 3, 1.2), 70),
  # Too many features for covariances to be decomposed by rotations.
  deep = groups(c(35, 30, 29), 25, 1),
  # Anderson's (1935) iris measurements, as they come with R.
  iris = unname(as.matrix(iris[1:4]))
), round, 3)

write_fixture("clustering-data", datasets)
