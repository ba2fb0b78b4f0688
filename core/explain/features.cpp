#include "core/explain/features.hpp"

#include <algorithm>
#include <tuple>

#include "core/base/parallel.hpp"
#include "core/explain/column_sorter.hpp"
#include "core/explain/describe.hpp"
#include "core/stats/two_sample.hpp"

namespace cohortree {
namespace {

// Merges two sorted sides from the top. Which side comes next is unpredictable, so it is counted, not
// branched on.
RankSum merge_ranks(const Doubles& left, const Doubles& right) {
  RankSum ranks;
  int i = length(left) - 1, j = length(right) - 1;
  while (i >= 0 || j >= 0) {
    const double a = i >= 0 ? left[i] : -kInfinity, b = j >= 0 ? right[j] : -kInfinity;
    const double value = std::max(a, b);
    Tie tie{.first = a >= b, .second = b >= a};
    for (i -= tie.first; i >= 0 && left[i] == value; --i) ++tie.first;
    for (j -= tie.second; j >= 0 && right[j] == value; --j) ++tie.second;
    ranks.add(tie);
  }
  return ranks;
}

void compare_sorted(const Doubles& left, const Doubles& right, bool tested, FeatureComparison& all, int j) {
  const Moments first = moments_of(left), second = moments_of(right);
  const double difference = first.mean - second.mean;
  const RankSum ranks = merge_ranks(left, right);
  const bool flat = first.squares + second.squares == 0 && first.count + second.count > 2;
  all.known_left[j] = first.count;
  all.known_right[j] = second.count;
  all.mean_left[j] = first.mean;
  all.mean_right[j] = second.mean;
  all.median_left[j] = sorted_quantile(left, 0.5);
  all.median_right[j] = sorted_quantile(right, 0.5);
  all.difference[j] = difference;
  all.standardised[j] = flat ? difference * kInfinity : standardised_difference(first, second).value;
  all.signal_to_noise[j] = difference / (std::sqrt(first.variance()) + std::sqrt(second.variance()));
  all.auc[j] = ranks.auc();
  if (!tested || first.count < 2 || second.count < 2) return;
  all.p_welch[j] = welch(first, second).significance().p;
  all.p_wilcoxon[j] = ranks.significance().p;
}

}  // namespace

FeatureComparison compare_features(const Matrix& left, const Matrix& right, bool tested) {
  const int features = static_cast<int>(left.cols());
  const Doubles none(features, kMissing);
  FeatureComparison all{none, none, none, none, none, none, none, none, none, none, none, none};
  const ColumnSorter left_sorter(left), right_sorter(right);
  parallel_ranges(features, ColumnSorter::kWidth, [&](int begin, int end) {
    const auto lefts = left_sorter.sort(begin), rights = right_sorter.sort(begin);
    for (int j = begin; j < end; ++j) compare_sorted(lefts[j - begin], rights[j - begin], tested, all, j);
  });
  return all;
}

Ints rank_features(const FeatureComparison& features, bool by_auc) {
  const int count = length(features.auc);
  const auto fewest_known = [&](int j) { return std::min(features.known_left[j], features.known_right[j]); };
  double enough = 0;
  for (int j = 0; j < count; ++j) enough = std::max(enough, std::min(5.0, fewest_known(j)));

  const auto size = [](double value) { return is_missing(value) ? -1 : std::abs(value); };
  std::vector<std::tuple<bool, double, double>> strength(count);
  for (int j = 0; j < count; ++j) {
    // Rounded, so that AUCs equally far either side of one half are tied.
    const double effect = size(features.standardised[j]),
                 auc = std::round(1e12 * size(features.auc[j] - 0.5));
    strength[j] = {fewest_known(j) >= enough, by_auc ? auc : effect, by_auc ? effect : auc};
  }
  Ints ranking = sequence(count);
  std::stable_sort(ranking.begin(), ranking.end(), [&](int a, int b) { return strength[a] > strength[b]; });
  return ranking;
}

Matrix row_z_scores(Matrix matrix) {
  for (int row = 0; row < matrix.rows(); ++row) {
    const Moments moments = moments_of(row_of(matrix, row));
    const double sd = moments.squares > 0 ? std::sqrt(moments.variance()) : 1;
    matrix.row(row) = (matrix.row(row).array() - moments.mean) / sd;
  }
  return matrix;
}

}  // namespace cohortree
