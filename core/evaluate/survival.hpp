#pragma once

#include "core/base/matrix.hpp"
#include "core/evaluate/association.hpp"
#include "core/stats/outcome.hpp"

namespace cohortree {

// Harrell's C, where a higher `risk` predicts an earlier event. Missing if no pair can be compared.
double concordance(const Doubles& times, const Doubles& events, const Doubles& risk);

struct SurvivalGain {
  // The likelihood-ratio test of adding the clusters to the covariates.
  ClusterTest test;
  double concordance = kMissing;
};

// The Cox model of the covariates alone, which every partition of the same samples is tested against.
class SurvivalBaseline {
 public:
  // Fitted on the complete cases among `samples`.
  SurvivalBaseline(const Outcome& survival, const std::vector<Outcome>& covariates, const Ints& samples);

  double concordance() const { return concordance_; }

  // Missing if a fit fails, or unless there are two or more clusters that each have two complete cases.
  SurvivalGain gain(const Partition& labels) const;

  // Events observed less events expected, for each sample of the cohort; missing outside the model.
  Doubles residuals() const;

 private:
  int cohort_size_;
  // In order of time.
  Ints cases_;
  Doubles times_, events_, risk_;
  Matrix design_;
  double log_likelihood_ = kMissing, concordance_ = kMissing;
};

}  // namespace cohortree
