# Every test and model at one split, on outcomes with ties, gaps, constant values and empty sides.
source("tests/reference/common.R")
library(survival)
set.seed(2)

or_missing <- function(value) tryCatch(suppressWarnings(value), error = function(e) list(p = NA))
with_interval <- function(value, interval) c(unname(value), unname(interval))
strict <- coxph.control(eps = 1e-12, toler.chol = 1e-13, iter.max = 100)

mean_difference <- function(y, left, equal) {
  fit <- t.test(y[left], y[!left], var.equal = equal)
  pooled <- summary(lm(y ~ left))$sigma
  list(statistic = fit$statistic, p = fit$p.value, effect = with_interval(-diff(fit$estimate), fit$conf.int),
       standardised = -diff(fit$estimate) / pooled)
}

# fisher.test finds its odds ratio and limits to four digits only, so they are solved again from their definition.
odds_ratio <- function(counts) {
  x <- counts["TRUE", 2]; marked <- sum(counts[, 2]); others <- sum(counts[, 1]); drawn <- sum(counts["TRUE", ])
  support <- max(0, drawn - others):min(drawn, marked)
  solve <- function(score, target) exp(uniroot(function(log_odds) {
    weights <- dhyper(support, marked, others, drawn, log = TRUE) + support * log_odds
    weighted.mean(score, exp(weights - max(weights))) - target
  }, c(-20, 20), tol = 1e-13)$root)
  low <- x == min(support); high <- x == max(support)
  exact <- c(if (low) 0 else if (high) Inf else solve(support, x),
             if (low) 0 else solve(support >= x, 0.025), if (high) Inf else solve(support <= x, 0.025))
  rough <- fisher.test(counts)
  stopifnot(abs(plogis(log(exact)) - plogis(log(with_interval(rough$estimate, rough$conf.int)))) < 1e-3)
  exact
}

cramers_v <- function(counts) {
  fit <- chisq.test(counts, correct = FALSE)
  limit <- function(q) {
    excess <- function(ncp) pchisq(fit$statistic, fit$parameter, ncp) - q
    if (excess(0) <= 0) 0 else min(1, sqrt(uniroot(excess, c(0, 4 * sum(counts)), tol = 1e-12)$root / sum(counts)))
  }
  v <- unname(sqrt(fit$statistic / sum(counts)))
  c(v, limit(0.975), max(v, limit(0.025)))
}

of_table <- function(test) function(y, left) {
  counts <- table(left, droplevels(y))
  stopifnot(dim(counts) >= 2, rowSums(counts) > 0)
  effect <- if (nlevels(y) == 2) odds_ratio(counts) else cramers_v(counts)
  if (test == "fisher") {
    likelihood <- exp(sum(lchoose(colSums(counts), counts[1, ])) - lchoose(sum(counts), sum(counts[1, ])))
    return(list(statistic = if (nlevels(y) == 2) odds_ratio(counts[, 2:1])[1] else likelihood,
                p = fisher.test(counts, workspace = 2e7)$p.value, effect = effect))
  }
  fit <- chisq.test(counts)
  list(statistic = fit$statistic, p = fit$p.value, effect = effect)
}

tests <- list(
  welch = function(y, left) mean_difference(as.numeric(y), left, FALSE),
  student = function(y, left) mean_difference(as.numeric(y), left, TRUE),
  wilcoxon = function(y, left) {
    fit <- wilcox.test(as.numeric(y)[left], as.numeric(y)[!left])
    stopifnot(!is.na(fit$p.value))
    list(statistic = fit$statistic, p = fit$p.value)
  },
  fisher = of_table("fisher"),
  "chi-squared" = of_table("chi-squared"),
  "log-rank" = function(y, left) {
    fit <- survdiff(y ~ left)
    stopifnot(fit$var[1, 1] > 0)
    hazard <- tryCatch(unname(summary(coxph(y ~ left, control = strict))$conf.int[1, c(1, 3, 4)]), warning = function(w) rep(NA, 3))
    list(statistic = fit$chisq, p = pchisq(fit$chisq, 1, lower.tail = FALSE), effect = hazard)
  }
)

adjusted <- function(y, left, covariates) {
  data <- cbind(covariates, left = left)
  data$y <- y
  data <- droplevels(data[complete.cases(covariates) & !is.na(y), ])
  without <- reformulate(names(covariates), "y"); with <- update(without, ~ . + left)
  ratio <- function(fit) exp(with_interval(coef(fit)["leftTRUE"], confint.default(fit)["leftTRUE", ]))
  gain <- function(model, degrees = 1) {
    statistic <- 2 * as.numeric(logLik(model(with)) - logLik(model(without)))
    list(statistic = statistic, p = pchisq(statistic, degrees, lower.tail = FALSE))
  }
  if (is.Surv(y)) {
    model <- function(formula) coxph(formula, data, control = strict)
    return(c(gain(model), list(test = "cox", effect = ratio(model(with)))))
  }
  if (is.numeric(y)) {
    fit <- lm(with, data); row <- coef(summary(fit))["leftTRUE", ]
    return(list(test = "linear", statistic = row[[3]], p = row[[4]], standardised = row[[1]] / summary(fit)$sigma,
                effect = with_interval(row[[1]], confint(fit)["leftTRUE", ])))
  }
  if (nlevels(y) == 2) {
    model <- function(formula) glm(formula, binomial, data, epsilon = 1e-14)
    return(c(gain(model), list(test = "logistic", effect = ratio(model(with)))))
  }
  # As the equivalent Poisson model, which `glm` solves to full precision.
  long <- merge(cbind(data, id = factor(seq_len(nrow(data)))), data.frame(level = factor(levels(y))))
  model <- function(formula) glm(update(formula, I(1 * (y == level)) ~ id + level + level:(.)), poisson, long, epsilon = 1e-10)
  c(gain(model, nlevels(y) - 1), test = "multinomial")
}

tests_for <- function(y) {
  if (is.Surv(y)) "log-rank" else if (is.numeric(y)) c("welch", "student", "wilcoxon")
  else c("fisher", "chi-squared", if (is.ordered(y)) c("wilcoxon", "welch"))
}
case <- function(y, on_left) {
  left <- seq_len(NROW(y)) <= on_left
  list(outcome = as_outcome(y), on_left = on_left,
       expected = sapply(tests_for(y), simplify = FALSE, function(test) or_missing(tests[[test]](y, left))))
}

shift <- function(on_left, on_right, by) rep(c(by, 0), c(on_left, on_right))
draw_levels <- function(on_left, on_right, levels) {
  factor(c(sample(levels, on_left, TRUE, levels:1), sample(levels, on_right, TRUE, sqrt(1:levels))), 1:levels)
}
follow_up <- function(n, log_hazard) Surv(floor(rexp(n, exp(log_hazard) / 12)), rbinom(n, 1, 0.7))

cases <- list(
  small_untied = case(round(rnorm(31) + shift(12, 19, 1), 5), 12),
  largest_exact_ranks = case(round(rnorm(98) + shift(49, 49, 0.2), 6), 49),
  ties_and_gaps = case(with_gaps(round(rexp(90) * 3 + shift(30, 60, 1)), 0.15), 30),
  large_offset = case(1e6 + round(rnorm(40), 2), 15),
  tiny_p = case(round(rnorm(160) + shift(70, 90, 12), 2), 70),
  constant = case(rep(0.1, 12), 5),
  constant_within_sides = case(shift(5, 7, 1), 5),
  constant_on_one_side = case(c(rep(2, 6), 1:7), 6),
  one_known_on_the_left = case(c(4, NA, NA, 1, 2, 3, 5.5), 3),
  empty_left = case(c(NA, NA, NA, 1, 2, 3), 3),
  binary = case(with_gaps(draw_levels(40, 75, 2), 0.1), 40),
  binary_balanced = case(factor(rep(c(1, 2, 1, 2), c(3, 7, 7, 3))), 10),
  binary_even = case(factor(rep(1:2, 10)), 10),
  binary_separated = case(factor(shift(150, 170, 1)), 150),
  binary_constant = case(factor(rep(1, 10), 1:2), 4),
  binary_empty_right = case(factor(c(1, 2, 1, NA, NA)), 3),
  three_levels = case(with_gaps(draw_levels(60, 90, 3), 0.1), 60),
  seven_levels = case(draw_levels(35, 55, 7), 35),
  unused_and_rare_levels = case(factor(c(1, 1, 1, 1, 2, 4, 1, 2, 2, 2, 5, 6, 2, 2), 1:6), 6),
  ordinal = case(with_gaps(as.ordered(draw_levels(45, 40, 4)), 0.1), 45),
  survival = case(follow_up(120, shift(50, 70, 0.7)), 50),
  survival_with_gaps = case(Surv(with_gaps(round(rexp(60) * 9), 0.1), with_gaps(rbinom(60, 1, 0.6), 0.1)), 25),
  no_events = case(Surv(1:10, rep(0, 10)), 4),
  events_on_one_side = case(Surv(c(1, 3, 5, 7, 2, 4, 6, 8), c(1, 1, 1, 0, 0, 0, 0, 0)), 4),
  never_at_risk_together = case(Surv(1:6, c(0, 0, 0, 1, 1, 1)), 3)
)

n <- 140; left <- seq_len(n) <= 55
age <- round(60 + 4 * left + 9 * rnorm(n))
covariates <- data.frame(age = with_gaps(age, 0.05), site = with_gaps(factor(sample(3, n, TRUE)), 0.05),
                         year = 2010 + rpois(n, 3))
# Says nothing new, so the models must leave it out.
covariates$months <- 12 * covariates$age
risk <- 0.04 * (age - 60) + 0.6 * left
outcomes <- list(
  numeric = with_gaps(round(risk + rnorm(n), 1), 0.1), binary = with_gaps(factor(rbinom(n, 1, plogis(risk))), 0.1),
  categorical = with_gaps(draw_levels(55, 85, 4), 0.1), survival = follow_up(n, risk)
)

p <- c(0.01, NA, 0.04, 0.04, 0.3, 1e-9, 0.9, 0.02)
write_fixture("split_tests", list(
  cases = cases,
  adjusted = list(on_left = 55, covariates = unname(lapply(covariates, as_outcome)),
                  cases = lapply(outcomes, function(y) list(outcome = as_outcome(y), test = tests_for(y)[1],
                                                            expected = adjusted(y, left, covariates[1:3])))),
  benjamini_hochberg = list(p = p, expected = p.adjust(p, "BH"))
))
