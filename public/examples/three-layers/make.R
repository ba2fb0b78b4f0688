# Simulates this example. Run it in this folder: Rscript make.R
set.seed(3)
n <- 160
subtype <- sample(rep_len(1:4, n))
samples <- sprintf("SIM%03d", 1:n)

# Each layer tells the subtypes apart faintly, and cannot tell one pair of them apart at all.
write_layer <- function(name, prefix, features, alike, origin, unit, digits) {
  centres <- matrix(rnorm(4 * features, sd = 0.4), 4)
  centres[alike[2], ] <- centres[alike[1], ]
  values <- round(origin + unit * (centres[subtype, ] + rnorm(n * features)), digits)
  colnames(values) <- sprintf("%s%02d", prefix, 1:features)
  write.csv(data.frame(sample = samples, values), paste0(name, ".csv"), row.names = FALSE, quote = FALSE)
}
write_layer("transcripts", "gene", 70, c(1, 2), 8, 1, 1)
write_layer("proteins", "protein", 55, c(3, 4), 5000, 400, 0)
write_layer("methylation", "site", 60, c(2, 3), 0.5, 0.06, 2)

event_time <- rexp(n, c(1 / 2500, 1 / 2500, 1 / 1500, 1 / 350)[subtype])
follow_up <- runif(n, 400, 2200)
write.csv(row.names = FALSE, quote = FALSE, file = "clinical.csv", data.frame(
  sample = samples,
  planted_subtype = LETTERS[subtype],
  response = ifelse(runif(n) < c(0.85, 0.2, 0.4, 0.4)[subtype], "yes", "no"),
  age = round(rnorm(n, 62, 9)),
  survival_days = ceiling(pmin(event_time, follow_up)),
  survival_event = as.integer(event_time <= follow_up)
))
