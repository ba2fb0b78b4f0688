#pragma once

// Gaussian mixtures as R's mclust fits them.

#include <string>

#include "core/cluster/em.hpp"
#include "core/cluster/mixture_start.hpp"

namespace cohortree {

struct MixtureOptions {
  // Covariance models to try, by mclust's names. Empty stands for all that suit the data.
  std::vector<std::string> models;
  // The conjugate prior keeps small clusters from collapsing.
  bool prior = EmOptions().prior;
  // EM stops when the log-likelihood changes by less than this share.
  double tolerance = EmOptions().tolerance;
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
  bool converged = false;
};

// One object, and its model-based agglomeration, serves every k, from any thread.
class Mixtures {
 public:
  explicit Mixtures(const Matrix& points);

  // The model with the largest BIC.
  MixtureFit fit(int k, const MixtureOptions& options) const;
  // The same from a partition of the caller's, labelled 0 … k − 1.
  MixtureFit fit_from(const Ints& start, int k, const MixtureOptions& options) const;

 private:
  std::vector<const CovarianceModel*> suitable_models(const std::vector<std::string>& names) const;

  CentredPoints features_;
  // The same points on their principal axes, where products of coordinates lose least to rounding.
  // Empty if their covariance is singular, which rules out the full models.
  CentredPoints principal_;
  MixtureStart start_;
};

}  // namespace cohortree
