#pragma once

// A co-expression network, and the topological overlap of its genes.

#include "core/base/matrix.hpp"
#include "core/distance/condensed.hpp"

namespace cohortree {

struct CoexpressionOptions {
  // Spearman's correlation, or else Pearson's.
  bool ranked = true;
  // A weighted network joins every pair by |r| to this power. An unweighted one links those with |r| above
  // the threshold, and is several times faster.
  bool weighted = false;
  int power = 6;
  double threshold = 0.5;
};

// 1 − overlap between the columns of complete data, in a network without self-loops. A constant gene has no
// links. The overlap of i and j is (Σ aᵢᵤaᵤⱼ + aᵢⱼ) / (the lesser degree + 1 − aᵢⱼ).
Distances overlap_distances(const Matrix& data, const CoexpressionOptions& options);

// Centres the values and scales them to length 1, so that inner products are correlations. Constant values
// become 0.
void to_unit_profile(std::span<double> values);

}  // namespace cohortree
