#pragma once

// How each feature differs between two groups of samples, over the values that are known.

#include "core/base/matrix.hpp"

namespace cohortree {

// One entry a feature. Differences are left − right.
struct FeatureComparison {
  Doubles known_left, known_right;
  Doubles mean_left, mean_right;
  Doubles median_left, median_right;
  Doubles difference;
  // Over the pooled standard deviation. Infinite if the sides differ and neither varies.
  Doubles standardised;
  // Over the sum of the two standard deviations.
  Doubles signal_to_noise;
  // The share of pairs in which the left sample has the larger value, ties counting half.
  Doubles auc;
  // Missing unless asked for, and for a side with fewer than two values.
  Doubles p_welch, p_wilcoxon;
};

FeatureComparison compare_features(const Matrix& left, const Matrix& right, bool tested);

// From the strongest feature down: by the size of the standardised difference, or of the AUC's distance from
// one half, with the other breaking ties. A handful of values can differ hugely by chance, so features with
// fewer than five on a side come last, unless no feature has more.
Ints rank_features(const FeatureComparison& features, bool by_auc);

// Each row about its own mean, in its own standard deviations. A constant row becomes 0.
Matrix row_z_scores(Matrix matrix);

}  // namespace cohortree
