#pragma once

#include "core/base/matrix.hpp"

namespace cohortree {

// A model fitted by maximum likelihood. Trouble is returned here, not thrown.
struct ModelFit {
  Vector coefficients, standard_errors;
  double log_likelihood = kMissing;
  // The likelihood has settled. It does so even when a coefficient diverges.
  bool converged = false;
  // For each coefficient, whether the likelihood keeps rising as it goes to infinity (separation).
  std::vector<bool> diverging;
  // Observed less expected, one row a sample.
  Matrix residuals;
};

}  // namespace cohortree
