#pragma once

#include "core/cluster/covariance_models.hpp"

namespace cohortree {

// Centred points and each column's variance.
struct CentredPoints {
  CentredPoints() = default;
  explicit CentredPoints(const Matrix& data);

  Matrix points;
  Doubles variances;
};

struct EmOptions {
  bool prior = true;
  // EM stops when the log-likelihood changes by less than this share.
  double tolerance = 1e-5;
  int max_iterations = 10000;
  // Above 0, a diagonal model's variances are raised to this where they would otherwise be singular.
  double least_variance = 0;
};

struct EmFit {
  // Empty if a component lost all its weight or its covariance became singular.
  Ints labels;
  double log_likelihood = kMissing;
  bool converged = false;
};

// One Gaussian mixture, from the partition `start` into k clusters. Full models need principal components.
EmFit run_em(const CentredPoints& data, const CovarianceModel& model, const Ints& start, int k,
             const EmOptions& options);

}  // namespace cohortree
