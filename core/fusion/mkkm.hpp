#pragma once

// Multiple kernel k-means with matrix-induced regularisation (Liu et al. 2016).

#include "core/base/matrix.hpp"

namespace cohortree {

struct LearnedKernel {
  // μ, which sums to 1.
  Doubles weights;
  // Σ μ² K.
  Matrix kernel;
  // One column for each of its k leading eigenvectors, or as many as its rank.
  Matrix eigenvectors;
  // After each round. It never rises.
  Doubles objectives;
};

// One object serves every k, from any thread.
class KernelLearner {
 public:
  explicit KernelLearner(std::vector<Matrix> kernels);

  // A larger `lambda` spreads the weight over kernels that differ; a smaller one gives it to those that k
  // clusters explain best.
  LearnedKernel learn(int k, double lambda) const;

 private:
  void combine(const Doubles& weights, Matrix& sum) const;
  Doubles unexplained(const Matrix& vectors) const;

  std::vector<Matrix> kernels_;
  // tr(K_u K_v).
  Matrix overlaps_;
};

}  // namespace cohortree
