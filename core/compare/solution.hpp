#pragma once

#include "core/compare/embeddings.hpp"
#include "core/evaluate/partition.hpp"

namespace cohortree {

struct SolutionShape {
  // Two columns: the embedding's first, or the first principal components if it has fewer than two.
  Matrix scatter;
  Doubles silhouettes;
};

// For a clustering of the whole cohort.
SolutionShape describe_solution(const DatasetValues& values, const Embedding& embedding,
                                const EmbeddingOptions& options, const Partition& labels);

}  // namespace cohortree
