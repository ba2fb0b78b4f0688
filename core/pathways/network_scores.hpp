#pragma once

// RWR-FGSEA: a sample's highest genes seed a walk on the network, and each set is tested for enrichment
// among the genes that the walk visits most.

#include <optional>

#include "core/base/progress.hpp"
#include "core/pathways/enrichment.hpp"
#include "core/pathways/random_walk.hpp"

namespace cohortree {

struct NetworkPlan {
  Links links;
  // For each feature, its node, or −1.
  Ints node_of_feature;
  // The features that seeds are taken from; by default all.
  std::optional<Ints> seed_features;
  // The features that seed a second walk, which is subtracted from the first.
  std::optional<Ints> subtracted_features;
  bool subtract_lowest = false;
  // 0 stands for a sixth of the features that seeds are taken from.
  int seeds = 0;
  WalkOptions walk;
  // Nodes visited no more than this are not ranked.
  double cutoff = 0;
  // More of them cost time in proportion, and allow smaller p-values.
  int permutations = 10'000;
  // Multiply the normalised score by −log₁₀ p.
  bool weigh_by_p = true;
  int seed = 1;
};

// The nodes as each of the rows [begin, end) of `values` ranks them. A missing value is never a seed.
std::vector<Ranking> rank_nodes(const Network& network, const Matrix& values, int begin, int end,
                                const NetworkPlan& plan);

// A column for each set of nodes; missing where it cannot be scored. `progress` advances once for each row.
Matrix network_scores(const Matrix& values, const GeneSets& sets, const NetworkPlan& plan,
                      Progress& progress);

}  // namespace cohortree
