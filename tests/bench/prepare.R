# Seconds for the usual R way of each preparation. Arguments: a file of doubles, sample by sample; samples; features.
arguments <- commandArgs(TRUE)
n <- as.integer(arguments[2])
x <- matrix(readBin(arguments[1], "double", n * as.integer(arguments[3])), n, byrow = TRUE)

median_impute <- function(x) {
  gaps <- which(is.na(x), arr.ind = TRUE)
  replace(x, gaps, apply(x, 2, median, na.rm = TRUE)[gaps[, 2]])
}

# Distances over shared features from matrix products, which is far quicker than dist().
nearest_impute <- function(x, k = 10) {
  known <- !is.na(x)
  zeroed <- replace(x, !known, 0)
  half <- tcrossprod(zeroed^2, known)
  distances <- (half + t(half) - 2 * tcrossprod(zeroed)) / tcrossprod(known)
  filled <- x
  for (i in seq_len(nrow(x))) {
    nearest <- order(distances[, i])
    for (j in which(!known[i, ])) filled[i, j] <- mean(x[nearest[known[nearest, j]][seq_len(k)], j])
  }
  filled
}

jobs <- list(
  scaled = function() scale(log2(x / rowSums(x, na.rm = TRUE) * 1e6)),
  median = function() median_impute(x),
  knn = function() nearest_impute(x)
)
results <- lapply(jobs, function(job) {
  seconds <- system.time(result <- job())[["elapsed"]]
  list(seconds = seconds, squares = sum(result[1, ]^2, na.rm = TRUE))
})
cat(jsonlite::toJSON(results, auto_unbox = TRUE, digits = NA))
