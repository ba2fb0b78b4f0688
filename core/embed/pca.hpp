#pragma once

// Principal components of centred, unscaled, complete data.

#include "core/base/matrix.hpp"

namespace cohortree {

struct Pca {
  // One row a sample, one column a component. The first d columns are the PCA with d components.
  // In each column the score farthest from zero is positive. Components beyond the data's rank are all 0.
  Matrix scores;
  // Of each component, and summed over all features. Both divide by n.
  Doubles variances;
  double total_variance = 0;
};

// The first `components`, or min(samples, features) if that is fewer.
Pca principal_components(const Matrix& data, int components);

// Does once what the PCAs of many subsets of the samples share. `data` must outlive it.
class SubsetPca {
 public:
  explicit SubsetPca(const Matrix& data);

  // What principal_components gives for those rows, which may repeat.
  Pca fit(const Ints& rows, int components) const;

 private:
  const Matrix& data_;
  // Inner products of the centred samples. Empty when the features are the cheaper side.
  Matrix products_;
};

}  // namespace cohortree
