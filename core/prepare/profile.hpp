#pragma once

// What a layer's values look like, as a first check before clustering. Absent samples count towards nothing.

#include "core/base/matrix.hpp"

namespace cohortree {

struct ValueProfile {
  int present_samples = 0, known = 0, zeros = 0;
  // These four are missing if there is no such value.
  double minimum = kMissing, maximum = kMissing, smallest_positive = kMissing, typical_positive = kMissing;
  bool whole_numbers = true;
  // The fewest features that together hold over half of the summed squared distances, the largest first.
  Ints dominant_features;
  double dominant_share = 0;
};

// `typical_positive` is the median of the positive values, from a fixed random draw in a large layer.
ValueProfile profile_values(const Matrix& data);

struct ValueCounts {
  // Equal bins from the minimum to the maximum.
  Ints histogram;
  // The share that is missing of each feature, and of each present sample.
  Doubles missing_by_feature, missing_by_sample;
};

ValueCounts count_values(const Matrix& data, const ValueProfile& profile, int bins);

}  // namespace cohortree
