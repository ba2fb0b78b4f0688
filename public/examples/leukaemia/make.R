# Writes this example from Bioconductor's ALL package (Debian: r-bioc-all). Run it in this folder.
suppressMessages(library(ALL))
data(ALL)
patients <- pData(ALL)
sample <- paste0("ALL-", rownames(patients))

expression <- t(exprs(ALL))
most_variable <- sort(order(apply(expression, 2, var), decreasing = TRUE)[1:500])
write.csv(data.frame(sample, round(expression[, most_variable], 2), check.names = FALSE),
          "expression.csv", row.names = FALSE, quote = FALSE)

day <- function(column) as.Date(patients[[column]], "%m/%d/%Y")
clinical <- data.frame(
  sample,
  "Lineage" = paste0(substr(patients$BT, 1, 1), "-cell"),
  "Molecular subtype" = sub("NEG", "Negative", patients$mol.biol),
  "Age" = patients$age,
  "Sex" = c(F = "female", M = "male")[as.character(patients$sex)],
  "Remission" = c(CR = "yes", REF = "no")[as.character(patients$remission)],
  "Drug resistance" = c(POS = "yes", NEG = "no")[as.character(patients$mdr)],
  # From complete remission to the date last seen.
  "Relapse-free days" = as.integer(day("date last seen") - day("date.cr")),
  "Relapse event" = as.integer(patients$relapse),
  check.names = FALSE
)
write.csv(clinical, "clinical.csv", row.names = FALSE, quote = FALSE, na = "")
