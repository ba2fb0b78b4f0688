#pragma once

#include "core/evaluate/partition.hpp"

namespace cohortree {

struct ModuleOptions {
  // The Spearman correlation with a cluster's indicator at which a module is high, or low, in it.
  double threshold = 0.3;
  // The score of a module that is neither in any cluster.
  double unrelated = 0;
};

// The mean over modules of (min(1, high) + min(1, low)) / (high + low), which count clusters. `ranks` holds
// each eigengene as ranks_within gives it. Modules with no defined correlation are skipped.
double module_score(const Partition& labels, const std::vector<Doubles>& ranks, const ModuleOptions& options);

}  // namespace cohortree
