#pragma once

#include <algorithm>

#include "core/stats/ranks.hpp"

namespace cohortree {

inline double bonferroni(double p, double tests) { return is_missing(p) ? p : std::min(1.0, p * tests); }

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
