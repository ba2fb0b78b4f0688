#pragma once

// The covariance models of Celeux and Govaert (1995), and the prior of Fraley and Raftery (2007) as mclust
// applies it.

#include <span>
#include <string_view>

#include "core/cluster/expectation.hpp"

namespace cohortree {

// What the components have in common. Axes are the features' unless the form is full.
enum class Sharing { kAll, kVariances, kShape, kVolume, kNothing };
// How often the prior's scale is added to the scatter.
enum class PriorScale { kNever, kOnce, kEach };

struct CovarianceModel {
  std::string_view name;
  Form form;
  Sharing sharing;
  PriorScale prior_scale;
  // What the prior adds to the sample count that divides the scatter, given its degrees of freedom.
  double (*prior_count)(double freedom, double p, double k);
  bool shrinks_means = true;

  bool is_univariate() const { return name.size() == 1; }
  // Free parameters of the whole mixture.
  double parameters(double p, double k) const;
};

std::span<const CovarianceModel> covariance_models();

}  // namespace cohortree
