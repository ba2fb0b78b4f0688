#pragma once

// Each fills the gaps of `data` from the values of `reference`, which may be `data` itself, and returns
// how many it filled. A feature that has no value in `reference` keeps its gaps.

#include "core/base/matrix.hpp"

namespace cohortree {

int impute_median(const Matrix& reference, Matrix& data);

// Half the feature's smallest positive value, which stands for "below the limit of detection"; 0 if it has
// only zeros.
int impute_half_minimum(const Matrix& reference, Matrix& data);

// The mean of the `neighbours` nearest samples that have the feature. Samples are compared by their mean
// squared difference over the features that both have, and the earlier of two equally near ones is taken.
// The median stands in when no sample that has the feature can be compared.
int impute_nearest(const Matrix& reference, Matrix& data, int neighbours);

// For methods that need complete data: medians, and 0 throughout a feature with no values, which then
// affects no distance. Returns how many values it filled.
int complete_with_medians(Matrix& data);

}  // namespace cohortree
