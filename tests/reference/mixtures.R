source("tests/reference/clustering-data.R")
library(mclust)

by_appearance <- function(labels) match(labels, unique(labels))
diagonal <- c("EII", "VII", "EEI", "VEI", "EVI", "VVI")
models_for <- function(x) {
  if (ncol(x) == 1) c("E", "V") else if (nrow(x) <= ncol(x)) diagonal else c(diagonal, "EEE", "EEV", "VEV", "VVV")
}

write_fixture("mixtures", lapply(datasets[names(datasets) != "counts"], function(x) {
  start <- kmeans(x, 3, nstart = 5)$cluster
  from_start <- function(prior) sapply(models_for(x), simplify = FALSE, function(model) {
    fit <- me(x, model, unmap(start), prior = prior)
    list(log_likelihood = fit$loglik, bic = bic(model, fit$loglik, nrow(x), ncol(x), 3))
  })
  chosen <- lapply(2:6, function(k) {
    fit <- Mclust(x, k, models_for(x), prior = priorControl(), verbose = FALSE)
    pairs <- attr(fit$BIC, "initialization")$hcPairs
    list(model = fit$modelName, bic = fit$bic, labels = by_appearance(fit$classification),
         start = by_appearance(if (ncol(x) == 1) mclust:::qclass(x, k) else hclass(pairs, k)))
  })
  list(start = start, with_prior = from_start(priorControl()), without_prior = from_start(NULL), chosen = chosen)
}))
