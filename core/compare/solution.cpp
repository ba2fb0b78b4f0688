#include "core/compare/solution.hpp"

#include "core/evaluate/silhouette.hpp"

namespace cohortree {

SolutionShape describe_solution(const DatasetValues& values, const Embedding& embedding,
                                const EmbeddingOptions& options, const Partition& labels) {
  const Dataset dataset(values, "euclidean");
  const Matrix points = embedding.dimensions >= 2 ? embed_whole(dataset, embedding, options)
                                                  : dataset.components(sequence(dataset.samples()), 2);
  SolutionShape shape{Matrix::Zero(points.rows(), 2), silhouette_widths(dataset.euclidean(), {labels})[0]};
  const int columns = std::min(2, points.cols());
  shape.scatter.leftCols(columns) = points.leftCols(columns);
  return shape;
}

}  // namespace cohortree
