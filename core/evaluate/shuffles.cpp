#include "core/evaluate/shuffles.hpp"

#include <array>
#include <map>
#include <set>

#include "core/base/parallel.hpp"
#include "core/base/random.hpp"
#include "core/base/simd.hpp"
#include "core/evaluate/summary.hpp"
#include "core/stats/distributions.hpp"

namespace cohortree {
namespace {

constexpr int kShuffleStream = 41;

// So many shuffles are summed at once, in registers.
constexpr int kWidth = 16;
using Row = std::array<Lanes, kWidth / 2>;

void add_squares_between(const std::vector<Ints>& clusters, const std::vector<Row>& scores, double weight,
                         Row& statistic) {
  Row total{};
  double known = 0;
  for (const Ints& members : clusters) {
    Row sum{};
    for (const int i : members)
      for (int v = 0; v < length(sum); ++v) sum[v] += scores[i][v];
    for (int v = 0; v < length(sum); ++v) {
      statistic[v] += sum[v] * sum[v] * (weight / length(members));
      total[v] += sum[v];
    }
    known += length(members);
  }
  for (int v = 0; v < length(total); ++v) statistic[v] -= total[v] * total[v] * (weight / known);
}

}  // namespace

ShuffleTest::ShuffleTest(const Doubles& scores, bool categorical) : categorical_(categorical) {
  for (int i = 0; i < length(scores); ++i)
    if (!is_missing(scores[i])) known_.push_back(i);
  values_ = pick(scores, known_);
  if (values_.empty() || std::ranges::min(values_) == std::ranges::max(values_)) return;
  if (categorical) {
    const Partition levels = renumbered(partition_by(values_));
    values_.assign(levels.begin(), levels.end());
    for (const int size : cluster_sizes(levels))
      weights_.push_back(static_cast<double>(length(levels)) / size);
  } else {
    const Summary summary = summarise(values_);
    for (double& value : values_) value -= summary.mean;
    weights_ = {1 / square(summary.sd)};
  }
}

ShuffleTest::Clusters ShuffleTest::clusters_among_known(const Partition& labels) const {
  return clusters_of(renumbered(pick(labels, known_)));
}

double ShuffleTest::score(int column, int position) const {
  return categorical_ ? static_cast<double>(values_[position] == column) : values_[position];
}

Doubles ShuffleTest::smallest_p(const std::vector<Clusters>& partitions,
                                const std::vector<Ints>& orders) const {
  std::vector<Row> scores(known_.size()), statistics(partitions.size());
  for (int column = 0; column < length(weights_); ++column) {
    for (int s = 0; s < length(orders); ++s)
      for (int i = 0; i < length(known_); ++i) scores[i][s / 2][s % 2] = score(column, orders[s][i]);
    for (int p = 0; p < length(partitions); ++p)
      add_squares_between(partitions[p], scores, weights_[column], statistics[p]);
  }
  // Among partitions with as many clusters, only the largest statistic needs a p-value.
  std::map<int, Row> largest;
  for (int p = 0; p < length(partitions); ++p) {
    Row& row = largest[length(partitions[p])];
    for (int v = 0; v < length(row); ++v) row[v] = max_lanes(row[v], statistics[p][v]);
  }
  const int degrees = categorical_ ? length(weights_) - 1 : 1;
  Doubles smallest(orders.size(), 1);
  for (const auto& [clusters, row] : largest)
    for (int s = 0; s < length(orders); ++s)
      smallest[s] = std::min(smallest[s], chi_squared_upper(row[s / 2][s % 2], degrees * (clusters - 1.0)));
  return smallest;
}

double ShuffleTest::observed(const Partition& labels) const {
  const Clusters clusters = clusters_among_known(labels);
  if (weights_.empty() || length(clusters) < 2) return kMissing;
  return smallest_p({clusters}, {sequence(length(known_))})[0];
}

Doubles ShuffleTest::smallest_shuffled(const std::vector<Partition>& partitions, int permutations,
                                       int seed) const {
  Doubles smallest(permutations, 1);
  if (weights_.empty()) return smallest;
  std::set<Clusters> distinct;
  for (const Partition& labels : partitions)
    if (Clusters clusters = clusters_among_known(labels); length(clusters) > 1)
      distinct.insert(std::move(clusters));
  const std::vector<Clusters> searched(distinct.begin(), distinct.end());
  parallel_ranges(permutations, kWidth, [&](int begin, int end) {
    Random random(seed, {kShuffleStream, begin});
    std::vector<Ints> orders(end - begin, sequence(length(known_)));
    for (Ints& order : orders) random.shuffle(order);
    std::ranges::copy(smallest_p(searched, orders), smallest.begin() + begin);
  });
  return smallest;
}

}  // namespace cohortree
