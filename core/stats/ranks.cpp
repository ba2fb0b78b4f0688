#include "core/stats/ranks.hpp"

#include <algorithm>
#include <utility>

namespace cohortree {

Ints ascending_order(std::span<const double> values) {
  std::vector<std::pair<double, int>> known;
  known.reserve(values.size());
  for (int i = 0; i < length(values); ++i)
    if (!is_missing(values[i])) known.emplace_back(values[i], i);
  std::sort(known.begin(), known.end(), [](const auto& a, const auto& b) {
    return a.first < b.first || (a.first == b.first && a.second < b.second);
  });
  Ints order(known.size());
  for (int i = 0; i < length(known); ++i) order[i] = known[i].second;
  return order;
}

Ranks rank_values(std::span<const double> values) {
  const Ints order = ascending_order(values);
  Ranks ranks{Doubles(values.size(), kMissing)};
  for (int begin = 0, end = 0; begin < length(order); begin = end) {
    while (end < length(order) && values[order[end]] == values[order[begin]]) ++end;
    for (int i = begin; i < end; ++i) ranks.values[order[i]] = (begin + end + 1) / 2.0;
    const double tied = end - begin;
    ranks.ties += tied * tied * tied - tied;
  }
  return ranks;
}

}  // namespace cohortree
