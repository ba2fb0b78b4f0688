# Box statistics, Kaplan-Meier curves and feature comparisons, on data with ties and gaps.
source("tests/reference/common.R")
library(survival)
set.seed(5)

spread <- function(x) {
  known <- x[!is.na(x)]
  q <- unname(quantile(known))
  inside <- known[known >= q[2] - 1.5 * IQR(known) & known <= q[4] + 1.5 * IQR(known)]
  list(values = I(x), known = length(known), mean = mean(known), sd = sd(known), quantiles = q,
       whiskers = range(inside))
}
spreads <- lapply(list(
  with_gaps(round(rlnorm(41), 1), 0.2), round(rt(30, 2), 2), c(3, NA), c(2, 7), rep(0.1, 7),
  1e9 + round(rnorm(12), 2) * 100, c(rep(0, 9), 5, -4)
), spread)

curve <- function(time, event) {
  fit <- survfit(Surv(time, event) ~ 1)
  ticks <- pretty(c(0, max(time, na.rm = TRUE)))
  columns <- list(time = fit$time, at_risk = fit$n.risk, events = fit$n.event, censored = fit$n.censor,
                  survival = fit$surv, lower = fit$lower, upper = fit$upper, ticks = ticks,
                  at_risk_at_ticks = summary(fit, times = ticks, extend = TRUE)$n.risk,
                  median = unname(summary(fit)$table[c("median", "0.95LCL", "0.95UCL")]))
  c(list(outcome = list(type = "survival", values = I(time), levels = 0, events = I(event))), lapply(columns, I))
}
curves <- list(
  curve(with_gaps(round(rexp(80, 0.1)), 0.1), with_gaps(rbinom(80, 1, 0.7), 0.1)),
  curve(round(rexp(40, 0.01)), rbinom(40, 1, 0.2)),
  curve(1:10, rep(1, 10)),                # rests at one half, and ends at 0
  curve(1:4, c(1, 1, 0, 0)),              # ends at one half
  curve(c(0, 0, 2, 2, 5), c(1, 0, 1, 0, 0)),
  curve(c(3, 4, 9), c(0, 0, 0))
)

or_missing <- function(value) tryCatch(suppressWarnings(value), error = function(e) NA)
compare <- function(x, y) {
  x <- x[!is.na(x)]
  y <- y[!is.na(y)]
  testable <- min(length(x), length(y)) > 1
  pooled <- or_missing(suppressWarnings(sigma(lm(c(x, y) ~ rep(c("x", "y"), c(length(x), length(y)))))))
  c(known_left = length(x), known_right = length(y), mean_left = mean(x), mean_right = mean(y),
    median_left = median(x), median_right = median(y), difference = mean(x) - mean(y),
    standardised = if (length(unique(c(x, y))) > 1) (mean(x) - mean(y)) / pooled else NA,
    signal_to_noise = (mean(x) - mean(y)) / (sd(x) + sd(y)),
    auc = mean(outer(x, y, ">") + outer(x, y, "==") / 2),
    p_welch = if (testable) or_missing(t.test(x, y)$p.value) else NA,
    p_wilcoxon = if (testable) or_missing(wilcox.test(x, y)$p.value) else NA)
}
features <- function(n_left, n_right) {
  side <- function(n, shift, lone) cbind(
    sapply(0:5, function(j) round(rnorm(n, shift * j / 3, 1 + shift), 6)),
    sapply(0:5, function(j) with_gaps(round(rnorm(n, -shift * j / 2), 1), 0.2)),
    sapply(1:4, function(j) rpois(n, j + shift)),
    2, c(round(rnorm(lone), 3), rep(NA, n - lone)), if (shift) NA else round(rnorm(n), 3))
  left <- side(n_left, 1, 1)
  right <- side(n_right, 0, 4)
  found <- as.data.frame(t(sapply(seq_len(ncol(left)), function(j) compare(left[, j], right[, j]))))
  c(list(left = left, right = right), found,
    list(q_welch = p.adjust(found$p_welch, "BH"), q_wilcoxon = p.adjust(found$p_wilcoxon, "BH")))
}

write_fixture("explain", list(spreads = spreads, curves = curves, features = list(features(9, 14), features(67, 33))))
