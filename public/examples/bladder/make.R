# Writes this example from Bioconductor's bladderbatch package (Debian: r-bioc-bladderbatch). Run it in this folder.
suppressMessages(library(bladderbatch))
data(bladderdata)
arrays <- pData(bladderEset)
sample <- sub("[.]CEL$", "", rownames(arrays))

probes <- exprs(bladderEset)
# The most variable probes are mostly biology, so keeping those would understate the batch effect.
kept <- round(seq(1, nrow(probes), length.out = 1000))
write.csv(data.frame(sample, t(round(probes[kept, ], 2)), check.names = FALSE), "expression.csv",
          row.names = FALSE, quote = FALSE)
write.csv(data.frame(sample, Batch = arrays$batch, Tissue = arrays$cancer, Histology = arrays$outcome),
          "clinical.csv", row.names = FALSE, quote = FALSE)
