#pragma once

#include "core/distance/condensed.hpp"

namespace cohortree {

struct PamFit {
  // 0 … k − 1 by first appearance. Empty if there are fewer than k distinct samples.
  Ints labels;
  // The sample at the centre of each cluster.
  Ints medoids;
  // Summed from each sample to its medoid.
  double total_distance = 0;
};

// Partitioning around medoids, with the result of R's `cluster::pam`.
PamFit pam(const Distances& distances, int k);

}  // namespace cohortree
