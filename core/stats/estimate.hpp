#pragma once

#include "core/base/numbers.hpp"

namespace cohortree {

// With its 95% interval.
struct Estimate {
  double value = kMissing, lower = kMissing, upper = kMissing;

  static Estimate around(double value, double margin) { return {value, value - margin, value + margin}; }
  Estimate exponentiated() const { return {std::exp(value), std::exp(lower), std::exp(upper)}; }
};

// Both are NaN if the test cannot be run.
struct Significance {
  double statistic = kMissing, p = kMissing;
};

}  // namespace cohortree
