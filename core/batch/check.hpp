#pragma once

#include "core/base/matrix.hpp"
#include "core/stats/outcome.hpp"

namespace cohortree {

// Over the samples that have the variable. A numeric one has no groups, so only its R² is known.
struct VariableMeasures {
  int known = 0, groups = 0;
  double dsc = kMissing, silhouette = kMissing, most_r2 = kMissing;
  // Of each component alone.
  Doubles r2, silhouettes;
};

struct BatchCheck {
  // The leading components that the data has, up to ten. An absent sample is a row of missing values.
  Matrix scores;
  // Of the total variance.
  Doubles shares;
  // The samples that have any value, and how many gaps of theirs took a median for the components.
  Ints present;
  int imputed = 0;
  std::vector<VariableMeasures> variables;
};

BatchCheck check_batches(Matrix data, const std::vector<Outcome>& variables);

}  // namespace cohortree
