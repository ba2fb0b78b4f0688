#pragma once

#include "core/base/matrix.hpp"

namespace cohortree {

struct Heatmap {
  // From top to bottom.
  Ints features;
  // One row for each of `features`, one column a sample. A constant feature is 0; missing stays missing.
  Matrix z_scores;
};

// The `most` features with the largest variance, in the order of a Ward tree of their z-scores.
Heatmap clustered_heatmap(const Matrix& data, int most);

}  // namespace cohortree
