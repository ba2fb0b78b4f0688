#pragma once

// Tests of a variable across clusters, on the samples that have both.

#include "core/evaluate/agreement.hpp"

namespace cohortree {

// All but `known` are missing unless there are two clusters and two values.
struct ClusterTest {
  int known = 0;
  double statistic = kMissing, degrees = kMissing, p = kMissing;
};

// Whether clusters and categories each number at least two, and neither are all singletons.
bool is_testable(const CrossTable& table);

// Pearson's, with Yates's correction for a 2 × 2 table.
ClusterTest chi_squared_across(const CrossTable& table);

// `degrees` are those between clusters.
ClusterTest anova_across(const Partition& labels, const Doubles& values);

// The ranks of `values` among the samples that `labels` holds. Partitions of the same samples share them.
Doubles ranks_within(const Partition& labels, Doubles values);

// Corrected for ties. `ranks` come from ranks_within.
ClusterTest kruskal_wallis_across(const Partition& labels, const Doubles& ranks);

}  // namespace cohortree
