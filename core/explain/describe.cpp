#include "core/explain/describe.hpp"

#include <algorithm>

#include "core/stats/two_sample.hpp"

namespace cohortree {

double sorted_quantile(std::span<const double> sorted, double probability) {
  if (sorted.empty()) return kMissing;
  const double position = probability * (length(sorted) - 1);
  const double below = sorted[static_cast<int>(position)];
  const double above = sorted[static_cast<int>(std::ceil(position))];
  return below + (position - std::floor(position)) * (above - below);
}

Spread describe_values(const Doubles& values) {
  Doubles sorted = values;
  std::erase_if(sorted, is_missing);
  if (sorted.empty()) return {};
  std::sort(sorted.begin(), sorted.end());
  const Moments moments = moments_of(sorted);
  const double lower = sorted_quantile(sorted, 0.25), upper = sorted_quantile(sorted, 0.75);
  const double reach = 1.5 * (upper - lower);
  return {
      .known = length(sorted),
      .mean = moments.mean,
      .sd = std::sqrt(moments.variance()),
      .least = sorted.front(),
      .lower_whisker = *std::lower_bound(sorted.begin(), sorted.end(), lower - reach),
      .lower_quartile = lower,
      .median = sorted_quantile(sorted, 0.5),
      .upper_quartile = upper,
      .upper_whisker = *(std::upper_bound(sorted.begin(), sorted.end(), upper + reach) - 1),
      .most = sorted.back(),
  };
}

Ints count_levels(const Outcome& outcome) {
  Ints counts(outcome.levels);
  for (const double code : outcome.values)
    if (!is_missing(code)) ++counts[static_cast<int>(code)];
  return counts;
}

}  // namespace cohortree
