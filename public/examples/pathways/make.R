# Simulates this example. Run from this folder: Rscript make.R
set.seed(1)
patients <- 120
pathways <- c("Cell cycle", "DNA repair", "Oxidative phosphorylation", "Interferon response", "T-cell signalling",
              "Antigen presentation", "Extracellular matrix", "Angiogenesis", "Hypoxia", "Glycolysis", "Apoptosis",
              "Autophagy", "Lipid metabolism", "Translation", "Splicing", "Ion transport", "Vesicle traffic",
              "Circadian clock", "Cilium assembly", "Protein folding")
size <- 25
genes <- sprintf("SIM%03d", 1:700)
home <- c(rep(seq_along(pathways), each = size), rep(0, length(genes) - size * length(pathways)))
sets <- lapply(seq_along(pathways), function(p) sort(c(genes[home == p], sample(genes[home == 0], sample(0:8, 1)))))

# Each subtype raises most genes of three pathways.
subtypes <- c("Proliferative", "Immune", "Stromal")
subtype <- sample(rep(1:3, c(46, 40, 34)))
raised <- outer(subtype, ceiling(home / 3), "==") & runif(patients * length(genes)) < 0.85
activity <- cbind(0, matrix(rnorm(patients * length(pathways), sd = 0.25), patients))[, home + 1]

# The batch moves genes up and down at random, which outweighs the subtypes but cancels within a pathway.
batch <- sample(rep(1:2, patients / 2))
shift <- outer(batch - 1.5, rnorm(length(genes), sd = ifelse(home %in% 1:9, 0.4, 1.5)))
baseline <- rep(rnorm(length(genes), 7, 0.4), each = patients)
expression <- baseline + 1.8 * raised + activity + shift + rnorm(patients * length(genes), sd = 0.5)
dimnames(expression) <- list(sprintf("P%03d", 1:patients), genes)
measured <- sort(sample(length(genes), 600))

death <- rexp(patients, c(1 / 18, 1 / 110, 1 / 45)[subtype])
follow_up <- runif(patients, 24, 96)
clinical <- data.frame(
  sample = rownames(expression), subtype = subtypes[subtype], batch = c("A", "B")[batch],
  age = round(rnorm(patients, 61, 10)),
  response = ifelse(runif(patients) < c(0.25, 0.8, 0.2)[subtype], "yes", "no"),
  os_months = round(pmin(death, follow_up), 1) + 0.1, os_event = as.integer(death <= follow_up)
)

pairs <- t(combn(length(genes), 2))
together <- home[pairs[, 1]] == home[pairs[, 2]] & home[pairs[, 1]] > 0
linked <- runif(nrow(pairs)) < ifelse(together, 0.25, 0.005)
network <- data.frame(gene1 = genes[pairs[linked, 1]], gene2 = genes[pairs[linked, 2]],
                      score = round(rbeta(sum(linked), ifelse(together[linked], 6, 3), 2), 2))

write.csv(data.frame(sample = rownames(expression), round(expression[, measured], 1)), "expression.csv", row.names = FALSE, quote = FALSE)
write.csv(clinical, "clinical.csv", row.names = FALSE, quote = FALSE)
write.table(network, "network.tsv", sep = "\t", row.names = FALSE, quote = FALSE)
writeLines(paste(pathways, "simulated", sapply(sets, paste, collapse = "\t"), sep = "\t"), "pathways.gmt")
