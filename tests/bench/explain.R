# Ranks features with base R and rank sums. Arguments: the file, samples, features, size of the left side.
args <- commandArgs(trailingOnly = TRUE)
n <- as.integer(args[2])
p <- as.integer(args[3])
left <- seq_len(n) <= as.integer(args[4])
data <- matrix(readBin(args[1], "double", n * p), n, p, byrow = TRUE)

seconds <- system.time({
  sides <- lapply(list(left, !left), function(side) {
    x <- data[side, ]
    mean <- colMeans(x)
    list(mean = mean, squares = colSums(sweep(x, 2, mean)^2), median = apply(x, 2, median))
  })
  standardised <- (sides[[1]]$mean - sides[[2]]$mean) / sqrt((sides[[1]]$squares + sides[[2]]$squares) / (n - 2))
  auc <- (colSums(apply(data, 2, rank)[left, ]) - choose(sum(left) + 1, 2)) / (sum(left) * sum(!left))
  ranking <- order(-abs(standardised))
})[["elapsed"]]
cat(jsonlite::toJSON(list(seconds = seconds, first = ranking[1] - 1, auc = auc[ranking[1]]), auto_unbox = TRUE, digits = NA))
