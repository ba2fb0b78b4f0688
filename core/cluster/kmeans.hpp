#pragma once

#include "core/base/matrix.hpp"
#include "core/base/random.hpp"

namespace cohortree {

struct KmeansOptions {
  // More starts find a lower sum of squares more surely, in proportionally more time.
  int starts = 100;
  int max_iterations = 100;
};

struct KmeansFit {
  // 0 … k − 1 by first appearance. Empty if there are fewer than k distinct samples.
  Ints labels;
  // Within clusters.
  double sum_of_squares = kMissing;
  bool converged = false;
};

// Lloyd's algorithm from k-means++ seeds. One object serves every k, from any thread.
class Kmeans {
 public:
  explicit Kmeans(const Matrix& points);

  KmeansFit fit(int k, const KmeansOptions& options, Random& random) const;
};

}  // namespace cohortree
