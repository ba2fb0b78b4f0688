#pragma once

// Distances from the angle between two profiles, on the features that both have.

#include "core/base/matrix.hpp"
#include "core/distance/condensed.hpp"

namespace cohortree {

// 1 − cos.
Distances cosine(const Matrix& data);
// (1 − r) / 2.
Distances pearson(const Matrix& data);
// (1 − r) / 2, with ranks taken afresh within the features that a pair shares, as R's `cor` does.
Distances spearman(const Matrix& data);

}  // namespace cohortree
