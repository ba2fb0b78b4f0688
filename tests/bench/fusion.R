# Seconds and results for the plain statement of each integration method.
# Arguments: samples; clusters; factors; then a file of doubles, sample by sample, for each layer.
source("tests/reference/fusion-definitions.R")
arguments <- commandArgs(TRUE)
numbers <- as.integer(arguments[1:3])
k <- numbers[2]
layers <- lapply(arguments[-(1:3)], function(file) {
  matrix(readBin(file, "double", file.size(file) / 8), numbers[1], byrow = TRUE)
})

jobs <- list(
  snf = function() rotate(snf_vectors(snf(layers), k)),
  anf = function() rotate(anf_vectors(anf(layers), k)),
  "average-kernel" = function() kernel_kmeans(weighted_sum(linear_kernels(layers), equal_weights(layers)), k),
  "mkkm-mr" = function() kmeans_labels(mkkm_mr(linear_kernels(layers), k)$vectors, k),
  intnmf = function() intnmf(layers, k)$labels,
  factors = function() factor_model(layers, numbers[3])$explained[1, ]
)
set.seed(1)
results <- lapply(jobs, function(job) {
  seconds <- Inf
  for (run in seq_len(if (numbers[1] < 1000) 3 else 1)) seconds <- min(seconds, system.time(result <- job())[["elapsed"]])
  list(seconds = seconds, result = result)
})
# The random starts of IntNMF end in different places, so its answer is checked from the one that is not random.
results$intnmf$result <- intnmf(layers, k, starts = 1)$labels
cat(jsonlite::toJSON(results, auto_unbox = TRUE, digits = NA))
