# Every internal index of clusterCrit (conda-forge has it as r-clustercrit).
source("tests/reference/common.R")
set.seed(12)

# Where clusterCrit 1.3.0 departs from its manual, the manual's formula takes its place.
mend <- function(indices, x, labels) {
  # Its counts of concordant pairs are wrong: Gamma comes out below -1.
  d <- dist(x); same <- dist(labels) == 0; pairs <- choose(length(d), 2)
  signs <- sign(outer(d[!same], d[same], "-"))
  indices$gamma <- sum(signs) / sum(signs != 0)
  indices$g_plus <- sum(signs < 0) / pairs
  indices$tau <- sum(signs) / sqrt(length(signs) * pairs)
  # It sums the densities between clusters instead of averaging them.
  indices$s_dbw <- indices$sd_scat + (indices$s_dbw - indices$sd_scat) / choose(max(labels), 2)
  # Its determinants can have the wrong sign, and are rounding noise for a singular matrix.
  indices$det_ratio <- abs(indices$det_ratio); indices$ksq_detw <- abs(indices$ksq_detw)
  if (is.nan(indices$log_det_ratio)) indices$log_det_ratio <- nrow(x) * log(indices$det_ratio)
  if (ncol(x) > nrow(x)) indices[c("det_ratio", "ksq_detw", "log_det_ratio", "trace_wib")] <- NA_real_
  indices
}

case <- function(n, p, k, digits, spread) {
  group <- rep(seq_len(k), length.out = n)
  x <- round(matrix(rnorm(n * p), n) + matrix(rnorm(k * p, sd = spread), k)[group, ], digits)
  labels <- cutree(hclust(dist(x), "ward.D2"), k)
  list(x = x, labels = labels, indices = mend(clusterCrit::intCriteria(x, labels, "all"), x, labels))
}

# Whole numbers make many distances tie.
write_fixture("indices", list(case(90, 2, 2, 7, 1.5), case(60, 5, 4, 7, 2), case(120, 2, 3, 0, 2), case(12, 15, 3, 3, 1)))
