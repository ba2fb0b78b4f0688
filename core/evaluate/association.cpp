#include "core/evaluate/association.hpp"

#include "core/stats/contingency.hpp"
#include "core/stats/distributions.hpp"
#include "core/stats/ranks.hpp"

namespace cohortree {
namespace {

struct Squares {
  int known = 0, clusters = 0;
  double between = 0, within = 0;

  bool is_testable() const { return clusters > 1 && known > clusters && between + within > 0; }
};

Squares split_squares(const Partition& labels, const Doubles& values) {
  Ints known = members_of(labels);
  std::erase_if(known, [&](int i) { return is_missing(values[i]); });
  Squares squares{length(known)};
  if (known.empty()) return squares;
  // Measured from one of them, equal values have sums of squares of exactly 0.
  const double origin = values[known[0]];
  const int clusters = std::ranges::max(labels) + 1;
  Doubles means(clusters), sizes(clusters);
  double mean = 0;
  for (const int i : known) {
    means[labels[i]] += values[i] - origin;
    ++sizes[labels[i]];
  }
  for (const double sum : means) mean += sum / squares.known;
  for (int c = 0; c < clusters; ++c) {
    if (sizes[c] == 0) continue;
    means[c] /= sizes[c];
    squares.between += sizes[c] * square(means[c] - mean);
    ++squares.clusters;
  }
  for (const int i : known) squares.within += square(values[i] - origin - means[labels[i]]);
  return squares;
}

}  // namespace

bool is_testable(const CrossTable& table) {
  const auto varies = [&](const Ints& totals) { return length(totals) > 1 && length(totals) < table.total; };
  return varies(table.row_totals) && varies(table.column_totals);
}

ClusterTest chi_squared_across(const CrossTable& table) {
  if (!is_testable(table)) return {table.total};
  const ChiSquared test = chi_squared(table.counts, length(table.row_totals));
  return {table.total, test.significance.statistic, static_cast<double>(test.degrees), test.significance.p};
}

ClusterTest anova_across(const Partition& labels, const Doubles& values) {
  const Squares squares = split_squares(labels, values);
  if (!squares.is_testable()) return {squares.known};
  const double degrees = squares.clusters - 1, residual = squares.known - squares.clusters;
  const double statistic = squares.between / degrees / (squares.within / residual);
  return {squares.known, statistic, degrees, f_upper(statistic, degrees, residual)};
}

Doubles ranks_within(const Partition& labels, Doubles values) {
  for (int i = 0; i < length(labels); ++i)
    if (labels[i] == kAbsent) values[i] = kMissing;
  return rank_values(values).values;
}

ClusterTest kruskal_wallis_across(const Partition& labels, const Doubles& ranks) {
  const Squares squares = split_squares(labels, ranks);
  if (!squares.is_testable()) return {squares.known};
  // Dividing by the ranks' own variance is the correction for ties.
  const double statistic = (squares.known - 1) * squares.between / (squares.between + squares.within);
  const double degrees = squares.clusters - 1;
  return {squares.known, statistic, degrees, chi_squared_upper(statistic, degrees)};
}

}  // namespace cohortree
