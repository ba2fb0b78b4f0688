#pragma once

#include "core/base/matrix.hpp"
#include "core/tree/tree.hpp"

namespace cohortree {

// The partitions from which EM starts, for every k: quantiles of one feature, or cuts of one model-based
// tree.
class MixtureStart {
 public:
  explicit MixtureStart(const Matrix& points);

  // Labels by first appearance. There may be fewer than k clusters, if samples repeat.
  Ints partition(int k) const;

 private:
  // The values, if there is one feature.
  Doubles values_;
  Tree tree_;
  // The leaf that stands for each sample: a large cohort's tree holds only some of them.
  Ints leaf_;
};

}  // namespace cohortree
