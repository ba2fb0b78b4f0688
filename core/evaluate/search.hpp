#pragma once

// P-values for clusters that were chosen among many, by Westfall and Young's smallest p-value: how often
// does the best of all partitions do as well once the outcome is shuffled?

#include <string>

#include "core/evaluate/association.hpp"
#include "core/stats/outcome.hpp"

namespace cohortree {

struct SearchOptions {
  // chi-squared, anova, kruskal-wallis or cox.
  std::string test;
  // The least p-value that can come out is 1 / (permutations + 1).
  int permutations = 999;
  int seed = 1;
};

struct SearchedTest {
  ClusterTest plain;
  // Never below the plain p-value.
  double p_search = kMissing;
  // No shuffle did as well.
  bool is_bound = false;
  // For the Cox test, with and without the clusters.
  double concordance = kMissing, concordance_covariates = kMissing;
};

// Tests each of `asked`, allowing for a search through `searched`. Only the Cox test uses `covariates`.
std::vector<SearchedTest> test_after_search(const std::vector<Partition>& asked,
                                            const std::vector<Partition>& searched, const Outcome& outcome,
                                            const std::vector<Outcome>& covariates,
                                            const SearchOptions& options);

}  // namespace cohortree
