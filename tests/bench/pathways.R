# Seconds for each pathway score in R, on one thread.
# Arguments: a file of doubles, sample by sample; samples; genes; a JSON file of sets and links; the method;
# and how many samples to time for RWR-FGSEA, whose cost is the same for each.
arguments <- commandArgs(TRUE)
n <- as.integer(arguments[2])
x <- matrix(readBin(arguments[1], "double", n * as.integer(arguments[3])), n, byrow = TRUE)
colnames(x) <- seq_len(ncol(x))
knowledge <- jsonlite::fromJSON(arguments[4], simplifyMatrix = FALSE)
sets <- setNames(knowledge$sets, seq_along(knowledge$sets))
timed <- seq_len(min(n, as.integer(arguments[6])))

diffrank <- function() {
  ranks <- t(apply(head(x, 200), 1, rank))
  sapply(sets, function(set) rowMeans(ranks[, set]) - rowMeans(ranks[, -set]))
}

# Takes the ranks outside a set from their total.
diffrank_tuned <- function() {
  ranks <- t(apply(x, 1, rank))
  inside <- sapply(sets, function(set) rowSums(ranks[, set]))
  size <- rep(lengths(sets), each = n)
  inside / size - (rowSums(ranks) - inside) / (ncol(x) - size)
}

gsva <- function(kernel) t(GSVA::gsva(t(x), lapply(sets, as.character), kcdf = kernel, verbose = FALSE))

# Every column of `positions` is a set, sorted.
enrichment <- function(positions, weights) {
  size <- nrow(positions)
  hits <- matrix(weights[positions], size)
  hits <- hits / rep(colSums(hits), each = size)
  top <- matrix(cumsum(hits), size) - rep(seq_len(ncol(hits)) - 1, each = size) - (positions - seq_len(size)) / (length(weights) - size)
  peak <- matrixStats::colMaxs(top)
  trough <- matrixStats::colMins(top - hits)
  ifelse(peak > -trough, peak, trough)
}

# A sparse iterative solve, and one vectorised null distribution for each size of set.
rwr_fgsea <- function() {
  nodes <- max(knowledge$from, knowledge$to)
  links <- Matrix::sparseMatrix(c(knowledge$from, knowledge$to), c(knowledge$to, knowledge$from), dims = c(nodes, nodes))
  scale <- Matrix::Diagonal(x = 1 / sqrt(pmax(1, Matrix::rowSums(links))))
  step <- 0.25 * scale %*% links %*% scale
  t(sapply(timed, function(i) {
    seeds <- numeric(nodes)
    seeds[na.omit(knowledge$nodes[rank(x[i, ]) > ncol(x) - ncol(x) %/% 6])] <- 1
    y <- seeds
    for (iteration in 1:25) y <- seeds + as.vector(step %*% y)
    ranked <- order(y, decreasing = TRUE)[seq_len(sum(y > 0))]
    positions <- lapply(sets, function(set) sort(match(set, ranked)))
    sizes <- lengths(positions)
    draws <- replicate(10000, sample.int(length(ranked), max(sizes)))
    turns <- apply(draws, 2, order)
    draws <- apply(draws, 2, sort.int, method = "quick")
    scores <- numeric(length(sets))
    for (size in setdiff(sizes, 0)) {
      null <- enrichment(matrix(draws[turns <= size], size), y[ranked])
      for (set in which(sizes == size)) {
        score <- enrichment(matrix(positions[[set]]), y[ranked])
        alike <- abs(null[null * score >= 0])
        scores[set] <- score / mean(alike) * -log10((1 + sum(alike >= abs(score))) / (1 + length(alike)))
      }
    }
    replace(scores, is.na(scores), 0)
  }))
}

jobs <- list(diffrank = diffrank, "diffrank-tuned" = diffrank_tuned, gsva = function() gsva("Gaussian"), poisson = function() gsva("Poisson"), "rwr-fgsea" = rwr_fgsea)
for (package in c("GSVA", "Matrix", "matrixStats")) suppressMessages(loadNamespace(package))
seconds <- system.time(scores <- jobs[[arguments[5]]]())[["elapsed"]]
cat(jsonlite::toJSON(list(seconds = seconds * n / nrow(scores), first = unname(scores[1, ])), auto_unbox = TRUE, digits = NA))
