#pragma once

#include <span>

#include "core/stats/estimate.hpp"

namespace cohortree {

struct ChiSquared {
  // Pearson's, without correction.
  double pearson = kMissing;
  int degrees = 0;
  double total = 0, smallest_expected = kMissing;
  // As R's `chisq.test`: with Yates's correction for 2 × 2 only.
  Significance significance;
};

// `counts` holds the table row by row. Empty rows and columns are left out.
ChiSquared chi_squared(std::span<const int> counts, int rows);

// For a table of two rows. The interval inverts the noncentral chi-squared distribution.
Estimate cramers_v(const ChiSquared& test);

}  // namespace cohortree
