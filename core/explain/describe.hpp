#pragma once

// Descriptive statistics of one group of samples. Missing values are left out.

#include <span>

#include "core/stats/outcome.hpp"

namespace cohortree {

// What a box plot and a baseline table show.
struct Spread {
  int known = 0;
  double mean = kMissing;
  double sd = kMissing;
  double least = kMissing;
  // The whiskers end at the farthest values within 1.5 interquartile ranges of the box.
  double lower_whisker = kMissing;
  double lower_quartile = kMissing;
  double median = kMissing;
  double upper_quartile = kMissing;
  double upper_whisker = kMissing;
  double most = kMissing;
};

Spread describe_values(const Doubles& values);

// How many samples have each level.
Ints count_levels(const Outcome& outcome);

// As R's `quantile` by default (type 7).
double sorted_quantile(std::span<const double> sorted, double probability);

}  // namespace cohortree
