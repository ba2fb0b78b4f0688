#pragma once

// The distances of R's `dist`. With missing values, sums are scaled up to the full number of features.

#include "core/base/matrix.hpp"
#include "core/distance/condensed.hpp"

namespace cohortree {

Distances euclidean(const Matrix& data);
Distances manhattan(const Matrix& data);
Distances maximum(const Matrix& data);
Distances canberra(const Matrix& data);
Distances binary(const Matrix& data);

}  // namespace cohortree
