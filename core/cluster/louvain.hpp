#pragma once

#include "core/base/random.hpp"
#include "core/distance/condensed.hpp"
#include "core/linalg/sparse.hpp"

namespace cohortree {

struct LouvainOptions {
  // More neighbours give fewer, larger communities. At most all other samples are taken.
  int neighbours = 30;
  // Higher gives more, smaller communities.
  double resolution = 1;
  // Each visits the samples in another order, and the highest modularity is kept.
  int starts = 3;
};

struct Communities {
  // 0 … count − 1 by first appearance.
  Ints labels;
  int count = 0;
  double modularity = kMissing;
};

// Weighs each pair of samples by the Jaccard overlap of their nearest neighbours.
Sparse overlap_graph(const Distances& distances, int neighbour_count);

// For both, `graph` is symmetric, with weights above 0.
double modularity(const Sparse& graph, const Ints& labels, double resolution);
Communities louvain(const Sparse& graph, const LouvainOptions& options, Random& random);

// Louvain on the overlap graph. It finds the number of clusters itself.
Communities neighbour_communities(const Distances& distances, const LouvainOptions& options, Random& random);

}  // namespace cohortree
