# Metrics of given partitions, from cluster, survival and base R.
source("tests/reference/common.R")
suppressMessages({ library(cluster); library(survival) })
set.seed(11)

n <- 70
group <- rep(1:3, length.out = n)
x <- round(matrix(rnorm(n * 4), n) + 1.5 * diag(4)[group, ], 3)
marker <- with_gaps(round(group + rnorm(n, sd = 2)), 0.1)
grade <- factor(with_gaps(ifelse(runif(n) < 0.5, group, sample(4, n, TRUE)), 0.1))
sex <- factor(with_gaps(runif(n) < ifelse(group == 1, 0.7, 0.4), 0.05))
age <- with_gaps(round(rnorm(n, 60, 10)), 0.05)
survival <- Surv(with_gaps(ceiling(rexp(n, group / 25)), 0.05), runif(n) < 0.7)
modules <- round(cbind(x[, 1], -x[, 2], x[, 1] + x[, 2], rnorm(n), with_gaps(x[, 3], 0.2)), 1)

tree <- hclust(dist(x), "ward.D2")
leave_out <- function(labels) replace(labels, seq(2, n, 5), NA)
partitions <- list(cutree(tree, 2), cutree(tree, 3), cutree(tree, 6), replace(cutree(tree, 2), 9, 3),
                   leave_out(cutree(tree, 2)), leave_out(cutree(tree, 4)), sample(4, n, TRUE))

test_of <- function(test) unname(c(test$statistic, test$parameter[1], test$p.value))

cox_gain <- function(cluster, covariates) {
  patients <- na.omit(data.frame(survival, cluster, covariates))
  if (min(table(patients$cluster)) < 2) return(rep(NA, 4))
  terms <- c("1", names(covariates))
  without <- coxph(reformulate(terms, "survival"), patients)
  with <- coxph(reformulate(c(terms, "cluster"), "survival"), patients)
  statistic <- 2 * (tail(with$loglik, 1) - tail(without$loglik, 1))
  harrell <- function(fit) concordance(patients$survival ~ round(fit$linear.predictors, 10), reverse = TRUE)$concordance
  c(statistic, pchisq(statistic, nlevels(cluster) - 1, lower.tail = FALSE), harrell(with), harrell(without))
}

measure <- function(labels) {
  kept <- !is.na(labels); cluster <- factor(labels)
  widths <- rep(NA, n); widths[kept] <- silhouette(labels[kept], dist(x[kept, ]))[, "sil_width"]
  r <- sapply(unique(labels[kept]), function(c) apply(modules, 2, function(m) cor(m, labels == c, "complete.obs", "spearman")))
  up <- rowSums(r >= 0.3, na.rm = TRUE); down <- rowSums(r <= -0.3, na.rm = TRUE)
  list(labels = ifelse(kept, labels, 0), widths = widths,
       anova = test_of(list(statistic = (a <- anova(lm(marker ~ cluster)))[1, 4], parameter = a[1, 1], p.value = a[1, 5])),
       kruskal = test_of(kruskal.test(marker, cluster)),
       grade = test_of(suppressWarnings(chisq.test(cluster, grade))),
       sex = test_of(suppressWarnings(chisq.test(cluster, sex))),
       ari = mclust::adjustedRandIndex(labels, grade),
       nmi = with(na.omit(data.frame(labels, grade)), igraph::compare(labels, as.integer(grade), "nmi")),
       cox = cox_gain(cluster, data.frame(row.names = 1:n)), cox_adjusted = cox_gain(cluster, data.frame(age, sex)),
       module_score = mean(ifelse(up + down == 0, 0, (pmin(1, up) + pmin(1, down)) / (up + down))))
}

baseline <- coxph(survival ~ age + sex, na.action = na.exclude)
breslow <- coxph(survival ~ age + sex, na.action = na.exclude, ties = "breslow", init = coef(baseline), iter.max = 0)

write_fixture("evaluate", list(
  x = x, marker = marker, grade = as_outcome(grade), sex = as_outcome(sex), age = as_outcome(age),
  survival = as_outcome(survival), modules = t(modules), residuals = unname(residuals(breslow)),
  partitions = lapply(partitions, measure)))
