#pragma once

// A Gaussian factor model in the manner of MOFA (Argelaguet et al. 2018): each layer is Z Wᵀ plus noise, with
// standard normal factors Z, a precision for each factor's weights in each layer, and one for each feature's
// noise. It is fitted by mean-field variational Bayes, from the principal components.

#include "core/base/matrix.hpp"

namespace cohortree {

struct FactorFit {
  // E[Z]: one row a sample, one column a factor, from the one that explains most. A factor that the data do
  // not support is all 0.
  Matrix scores;
  // The share of each layer's variance (columns) that each factor explains (rows), and that all do together.
  Matrix explained;
  Doubles total_explained;
  // The evidence lower bound after each iteration, less a constant.
  Doubles bounds;
  bool converged = false;
};

// The layers are complete, and have no constant feature.
FactorFit fit_factors(std::vector<Matrix> layers, int factors, int max_iterations = 1000);

// The scores of the factors that the data support. Throws if there are none.
Matrix supported_scores(const FactorFit& fit);

}  // namespace cohortree
