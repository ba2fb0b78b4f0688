#pragma once

// Gaussian mixtures as R's mclust fits them.

#include <string>

#include "core/base/matrix.hpp"
#include "core/tree/tree.hpp"

namespace cohortree {

struct MixtureOptions {
  // Covariance models to try, by mclust's names. Empty stands for all that suit the data.
  std::vector<std::string> models;
  // The conjugate prior keeps small clusters from collapsing.
  bool prior = true;
  // EM stops when the log-likelihood changes by less than this share.
  double tolerance = 1e-5;
};

struct MixtureFit {
  // The most probable component, numbered by first appearance. A component may be left with no sample.
  // Empty if no model could be fitted, and then `failure` says why.
  Ints labels;
  std::string failure;
  std::string model;
  double log_likelihood = kMissing;
  // 2 · log-likelihood − parameters · ln n.
  double bic = kMissing;
};

// One object, and its model-based agglomeration, serves every k, from any thread.
class Mixtures {
 public:
  explicit Mixtures(const Matrix& points);

  // The model with the largest BIC.
  MixtureFit fit(int k, const MixtureOptions& options) const;
};

}  // namespace cohortree
