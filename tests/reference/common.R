# Shared by the scripts in this folder. Run each from the project's root: Rscript tests/reference/NAME.R

# Fixtures keep fifteen digits, so round simulated inputs first: they then read back exactly.
write_fixture <- function(name, value) {
  json <- jsonlite::toJSON(value, digits = I(15), auto_unbox = TRUE, na = "string", null = "null")
  writeLines(json, file.path("tests/reference/fixtures", paste0(name, ".json")))
}

as_outcome <- function(x) {
  if (inherits(x, "Surv")) return(list(type = "survival", values = x[, 1], levels = 0, events = x[, 2]))
  if (!is.factor(x)) return(list(type = "numeric", values = x, levels = 0, events = numeric()))
  type <- if (is.ordered(x)) "ordinal" else if (nlevels(x) == 2) "binary" else "categorical"
  list(type = type, values = as.integer(x) - 1, levels = nlevels(x), events = numeric())
}

with_gaps <- function(x, share) {
  x[runif(length(x)) < share] <- NA
  x
}
