#include "core/stats/ranks.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <numeric>

namespace cohortree {

namespace {

// Shorter lists are quicker by comparison.
constexpr int kLeastForRadix = 128;

// Orders by the values rounded to single precision, a byte at a time, and returns those keys in order.
std::vector<std::uint32_t> sort_roughly(std::span<const double> values, Ints& order) {
  std::vector<std::uint64_t> items(order.size()), moved(order.size());
  int starts[4][256] = {};
  for (int i = 0; i < length(order); ++i) {
    const auto rounded = static_cast<float>(std::clamp(values[order[i]], -1e38, 1e38));
    // Adding 0 turns −0 into 0.
    const auto bits = std::bit_cast<std::int32_t>(rounded + 0.0F);
    const auto key = static_cast<std::uint32_t>(bits ^ ((bits >> 31) | INT32_MIN));
    for (int byte = 0; byte < 4; ++byte) ++starts[byte][(key >> (8 * byte)) & 255];
    items[i] = std::uint64_t{key} << 32 | static_cast<std::uint32_t>(order[i]);
  }
  for (int byte = 0; byte < 4; ++byte) {
    std::exclusive_scan(starts[byte], starts[byte] + 256, starts[byte], 0);
    for (const std::uint64_t item : items) moved[starts[byte][(item >> (32 + 8 * byte)) & 255]++] = item;
    items.swap(moved);
  }
  std::vector<std::uint32_t> keys(order.size());
  for (int i = 0; i < length(order); ++i) {
    order[i] = static_cast<int>(items[i] & UINT32_MAX);
    keys[i] = items[i] >> 32;
  }
  return keys;
}

}  // namespace

Ints ascending_order(std::span<const double> values) {
  Ints order(values.size());
  int known = 0;
  for (int i = 0; i < length(values); ++i)
    if (!is_missing(values[i])) order[known++] = i;
  order.resize(known);
  const auto finish = [&](int begin, int end) {
    std::sort(order.begin() + begin, order.begin() + end,
              [&](int a, int b) { return values[a] < values[b] || (values[a] == values[b] && a < b); });
  };
  if (known < kLeastForRadix) {
    finish(0, known);
    return order;
  }
  const std::vector<std::uint32_t> keys = sort_roughly(values, order);
  for (int begin = 0, end = 1; begin < known; begin = end++) {
    bool sorted = true;
    for (; end < known && keys[end] == keys[begin]; ++end)
      sorted &= values[order[end - 1]] <= values[order[end]];
    if (!sorted) finish(begin, end);
  }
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
