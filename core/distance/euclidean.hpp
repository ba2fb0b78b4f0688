#pragma once

#include "core/base/matrix.hpp"
#include "core/distance/condensed.hpp"

namespace cohortree {

// Both go through the Gram kernel, and allow no missing values.
Distances complete_euclidean(const Matrix& data);
Distances scaled_squared_euclidean(const Matrix& data, double scale);

}  // namespace cohortree
