#pragma once

// Preranked gene-set enrichment, against random sets of the same size.

#include "core/pathways/enrichment.hpp"

namespace cohortree {

struct GseaResult {
  // The running sum's extreme that is farthest from 0, or 0 if both are equally far.
  double score = kMissing;
  // The score over the mean of the random scores of its sign. Missing if there are none.
  double normalised = kMissing;
  double p = kMissing;
};

// For each ranking, a result for each set. Weights must be positive.
// The null distribution depends on a ranking's weights and a set's size, so only sets of one size in one
// ranking share it. Rankings share the random positions, but no result depends on the other rankings.
std::vector<std::vector<GseaResult>> gsea(const EnrichmentWalker& walker,
                                          const std::vector<Ranking>& rankings, int permutations, int seed);

}  // namespace cohortree
