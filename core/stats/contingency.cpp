#include "core/stats/contingency.hpp"

#include <algorithm>

#include "core/stats/distributions.hpp"

namespace cohortree {

ChiSquared chi_squared(std::span<const int> counts, int rows) {
  const int columns = length(counts) / rows;
  Doubles row_totals(rows), column_totals(columns);
  double total = 0;
  for (int r = 0; r < rows; ++r) {
    for (int c = 0; c < columns; ++c) {
      row_totals[r] += counts[r * columns + c];
      column_totals[c] += counts[r * columns + c];
    }
    total += row_totals[r];
  }
  const auto used = [](const Doubles& totals) { return length(totals) - std::ranges::count(totals, 0.0); };
  if (used(row_totals) < 2 || used(column_totals) < 2) return {};
  const int degrees = static_cast<int>((used(row_totals) - 1) * (used(column_totals) - 1));
  double pearson = 0, corrected = 0, smallest = kInfinity;
  for (int r = 0; r < rows; ++r) {
    for (int c = 0; c < columns; ++c) {
      const double expected = row_totals[r] * column_totals[c] / total;
      if (expected == 0) continue;
      const double gap = std::abs(counts[r * columns + c] - expected);
      pearson += square(gap) / expected;
      corrected += square(std::max(0.0, gap - 0.5)) / expected;
      smallest = std::min(smallest, expected);
    }
  }
  const double statistic = degrees == 1 ? corrected : pearson;
  return {pearson, degrees, total, smallest, {statistic, chi_squared_upper(statistic, degrees)}};
}

Estimate cramers_v(const ChiSquared& test) {
  if (is_missing(test.pearson)) return {};
  const auto limit = [&](double probability) {
    const auto excess = [&](double noncentrality) {
      return noncentral_chi_squared_lower(test.pearson, test.degrees, noncentrality) - probability;
    };
    const double far = square(std::sqrt(test.pearson) + 5);
    return excess(0) <= 0 ? 0 : std::min(1.0, std::sqrt(find_root(excess, 0, far) / test.total));
  };
  const double v = std::sqrt(test.pearson / test.total);
  // V is biased upwards, and with many categories can lie above the limit for the true value.
  return {v, limit(0.975), std::max(v, limit(0.025))};
}

}  // namespace cohortree
