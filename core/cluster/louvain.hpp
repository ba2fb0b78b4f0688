#pragma once

#include "core/base/random.hpp"
#include "core/distance/condensed.hpp"

namespace cohortree {

struct LouvainOptions {
  // More neighbours give fewer, larger communities. At most all other samples are taken.
  int neighbours = 30;
  // Higher gives more, smaller communities.
  double resolution = 1;
};

struct Communities {
  // 0 … count − 1 by first appearance.
  Ints labels;
  int count = 0;
  double modularity = kMissing;
};

// Louvain on the graph that weighs each pair by the Jaccard overlap of their nearest neighbours.
// It finds the number of clusters itself.
Communities neighbour_communities(const Distances& distances, const LouvainOptions& options, Random& random);

}  // namespace cohortree
