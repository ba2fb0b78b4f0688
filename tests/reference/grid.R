# A comparison in plain R: every pipeline is refitted from the raw rows of every resample.
source("tests/reference/common.R")
suppressMessages({ library(cluster); library(survival) })
set.seed(13)

n <- 60
group <- sample(3, n, TRUE)
x <- round(matrix(rnorm(n * 70), n) + matrix(rnorm(3 * 70, sd = 0.35), 3)[group, ], 2)
gappy <- with_gaps(x[, 1:12], 0.05)
age <- round(rnorm(n, 60, 8) + 3 * group)
subtype <- factor(with_gaps(ifelse(runif(n) < 0.6, group, sample(3, n, TRUE)), 0.1))
survival <- Surv(ceiling(rexp(n, group / 100)), runif(n) < 0.75)
folds <- cbind(sample(n) %% 3 + 1, sample(n) %% 4 + 1)
subsets <- unlist(apply(folds, 2, function(f) lapply(sort(unique(f)), function(i) which(f != i))), FALSE)

impute <- function(x) apply(x, 2, function(column) replace(column, is.na(column), median(column, na.rm = TRUE)))
embed <- function(x, embedding) if (embedding == "none") x else prcomp(impute(x))$x[, 1:3]
clusters <- function(d, method, k) {
  if (method == "pam") return(pam(d, k, cluster.only = TRUE))
  cutree(if (method == "diana") as.hclust(diana(d)) else hclust(d, method), k)
}
together <- function(labels) outer(labels, labels, "==")[lower.tri(diag(length(labels)))]

measure <- function(data, labels, whole, kept) {
  cluster <- factor(labels); known <- !is.na(subtype[kept])
  cox <- if (min(table(cluster)) > 1) suppressWarnings(anova(coxph(survival[kept] ~ age[kept]), coxph(survival[kept] ~ age[kept] + cluster)))[2, 4] else NA
  c(silhouette = mean(silhouette(labels, dist(data[kept, ]))[, "sil_width"]),
    stability_jaccard = sum(together(labels) & together(whole[kept])) / sum(together(labels) | together(whole[kept])),
    stability_ari = mclust::adjustedRandIndex(labels, whole[kept]),
    stability_nmi = igraph::compare(labels, whole[kept], "nmi"),
    smallest_cluster = min(table(labels)),
    subtype_nmi = if (length(unique(labels[known])) > 1) igraph::compare(labels[known], as.integer(subtype[kept][known]), "nmi") else NA,
    age_anova_rejection = anova(lm(age[kept] ~ cluster))[1, 5] < 0.05,
    age_kruskal_rejection = kruskal.test(age[kept], cluster)$p.value < 0.05,
    survival_survival_rejection = cox < 0.05)
}

pipeline <- function(k, method, embedding, dataset) {
  data <- list(wide = x, gappy = gappy)[[dataset]]
  fit <- function(kept) unname(clusters(dist(embed(data[kept, ], embedding)), method, k))
  whole <- fit(1:n); fits <- lapply(subsets, fit)
  values <- mapply(function(labels, kept) measure(data, labels, whole, kept), fits, subsets)
  pairs <- mapply(function(labels, kept) together(replace(rep(NA, n), kept, labels)), fits, subsets)
  consensus <- rowSums(pairs, na.rm = TRUE) / pmax(1, rowSums(!is.na(pairs)))
  list(dataset = dataset, embedding = embedding, method = method, k = k, labels = match(whole, unique(whole)) - 1,
       means = as.list(c(rowMeans(values, na.rm = TRUE), pac = mean(consensus > 0.1 & consensus < 0.9))),
       sds = as.list(apply(values, 1, sd, na.rm = TRUE)))
}

grid <- expand.grid(k = 2:4, method = c("ward.D2", "complete", "diana", "pam"), embedding = c("none", "pca:3"),
                    dataset = c("wide", "gappy"), stringsAsFactors = FALSE)
write_fixture("grid", list(wide = x, gappy = gappy, age = age, subtype = as_outcome(subtype)$values,
                           survival = as_outcome(survival), folds = folds, pipelines = unname(do.call(Map, c(pipeline, grid)))))
