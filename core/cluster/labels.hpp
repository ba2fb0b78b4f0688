#pragma once

#include <algorithm>

#include "core/base/errors.hpp"
#include "core/base/numbers.hpp"

namespace cohortree {

// The same partition, labelled 0, 1, … in the order in which the clusters first appear.
inline Ints number_by_appearance(Ints labels) {
  if (labels.empty()) return labels;
  Ints renamed(std::ranges::max(labels) + 1, -1);
  int next = 0;
  for (int& label : labels) {
    if (renamed[label] < 0) renamed[label] = next++;
    label = renamed[label];
  }
  return labels;
}

inline void require_cluster_count(int k, int samples) {
  require(k >= 1 && k <= samples, "The number of clusters must be between one and the number of samples.");
}

}  // namespace cohortree
