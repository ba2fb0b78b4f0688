#pragma once

// One statistic stands in for every test under shuffling: the sum of squares between clusters of an
// outcome's scores, scaled to be about chi-squared. It needs only sums, and puts partitions with different
// numbers of clusters on one footing. Its approximate p-values are compared only with each other.

#include "core/evaluate/partition.hpp"

namespace cohortree {

class ShuffleTest {
 public:
  // Measurements, ranks or residuals; or level codes, if `categorical`. Missing values stay in their place.
  ShuffleTest(const Doubles& scores, bool categorical);

  // Missing unless the known samples fall in two clusters.
  double observed(const Partition& labels) const;

  // For each shuffle, the smallest that `observed` would give over `partitions`.
  Doubles smallest_shuffled(const std::vector<Partition>& partitions, int permutations, int seed) const;

 private:
  using Clusters = std::vector<Ints>;

  Clusters clusters_among_known(const Partition& labels) const;
  // Each of `orders` is an arrangement of the known samples.
  Doubles smallest_p(const std::vector<Clusters>& partitions, const std::vector<Ints>& orders) const;
  double score(int column, int position) const;

  Ints known_;
  // Centred measurements, or level codes without gaps.
  Doubles values_;
  bool categorical_;
  // For each column of scores, 1 / its variance or 1 / its level's share. Empty if nothing varies.
  Doubles weights_;
};

}  // namespace cohortree
