#pragma once

#include <span>

#include "core/base/numbers.hpp"

namespace cohortree {

// The positions of the known values, from the smallest up. Equal values keep their order.
Ints ascending_order(std::span<const double> values);

struct Ranks {
  // From 1, with ties given their mean rank. Missing values stay missing.
  Doubles values;
  // Σ (t³ − t) over groups of t tied values, which corrects the variance of rank statistics.
  double ties = 0;
};

Ranks rank_values(std::span<const double> values);

}  // namespace cohortree
