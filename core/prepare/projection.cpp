#include "core/prepare/projection.hpp"

#include "core/embed/pca.hpp"
#include "core/prepare/columns.hpp"
#include "core/prepare/impute.hpp"

namespace cohortree {

Projection project_samples(Matrix data) {
  Projection result{Matrix::Constant(data.rows(), 2, kMissing), Doubles(2)};
  const Ints present = present_rows(data);
  for (const int sample : present) result.scores.row(sample).setZero();
  if (length(present) < 2) return result;
  if (length(present) < data.rows()) data = Matrix(data(present, Eigen::placeholders::all));
  complete_with_medians(data);
  const Pca pca = principal_components(data, 2);
  for (int c = 0; c < pca.scores.cols() && pca.total_variance > 0; ++c) {
    result.shares[c] = pca.variances[c] / pca.total_variance;
    for (int i = 0; i < length(present); ++i) result.scores(present[i], c) = pca.scores(i, c);
  }
  return result;
}

}  // namespace cohortree
