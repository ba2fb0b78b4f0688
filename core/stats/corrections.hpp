#pragma once

#include <algorithm>

#include "core/stats/ranks.hpp"

namespace cohortree {

// Missing p-values stay missing.
inline Doubles bonferroni(Doubles p, int tests) {
  for (double& value : p) value = std::min(value * tests, 1.0);
  return p;
}

// As R's `p.adjust`: missing p-values stay missing, and are not counted.
inline Doubles benjamini_hochberg(Doubles p) {
  const Ints order = ascending_order(p);
  double lowest = 1;
  for (int rank = length(order); rank > 0; --rank) {
    double& value = p[order[rank - 1]];
    value = lowest = std::min(lowest, value * length(order) / rank);
  }
  return p;
}

}  // namespace cohortree
