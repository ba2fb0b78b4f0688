#pragma once

#include "core/base/matrix.hpp"
#include "core/base/random.hpp"

namespace cohortree {

inline constexpr int kMostUmapDimensions = 100;

struct UmapOptions {
  int dimensions = 2;
  // The sample itself counts as one. More keeps the large shapes, at the cost of detail and time.
  int neighbours = 20;
  // How tightly neighbours may pack, and the scale of the layout.
  double min_distance = 0.01;
  double spread = 1;
  int negative_samples = 5;
  double learning_rate = 1;
  // 0 stands for 500, or 200 above 10,000 samples.
  int epochs = 0;
};

// `points` are usually the first 50 principal components. Throws if they are fewer than the neighbours.
Matrix umap(const Matrix& points, const UmapOptions& options, Random& random);

}  // namespace cohortree
