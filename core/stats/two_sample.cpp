#include "core/stats/two_sample.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "core/stats/distributions.hpp"
#include "core/stats/ranks.hpp"

namespace cohortree {
namespace {

// As in R, a spread at the level of rounding error counts as none.
TRatio t_ratio(const Moments& first, const Moments& second, double variance, double degrees) {
  const double error = std::sqrt(variance);
  const double rounding =
      10 * std::numeric_limits<double>::epsilon() * std::max(std::abs(first.mean), std::abs(second.mean));
  if (first.count < 1 || second.count < 1) return {};
  return {first.mean - second.mean, error > rounding ? error : kMissing, degrees};
}

double pooled_variance(const Moments& first, const Moments& second) {
  return (first.squares + second.squares) / (first.count + second.count - 2);
}

// P(W ≤ w) up to the middle of the range: the coefficients of the Gaussian binomial, one factor at a time.
Doubles rank_sum_lower_tails(int m, int n) {
  Doubles ways(m * n / 2 + 1);
  ways[0] = 1;
  for (int i = 1; i <= m; ++i) {
    for (int w = length(ways) - 1; w >= n + i; --w) ways[w] -= ways[w - n - i];
    for (int w = i; w < length(ways); ++w) ways[w] += ways[w - i];
  }
  const double total = std::exp(log_choose(m + n, m));
  double cumulative = 0;
  for (double& value : ways) value = (cumulative += value) / total;
  return ways;
}

template <class Test>
Test feed_ties(const Doubles& values, const Doubles& events, int first_count) {
  const Ints order = ascending_order(values);
  Test test;
  Tie tie;
  for (int at = length(order) - 1; at >= 0; --at) {
    const int i = order[at];
    tie.count(i < first_count, !events.empty() && events[i] == 1);
    if (at == 0 || values[order[at - 1]] != values[i]) test.add(std::exchange(tie, {}));
  }
  return test;
}

}  // namespace

Moments moments_of(std::span<const double> values) {
  // Measuring from one of the values makes the spread of a constant exactly 0.
  const auto first = std::ranges::find_if_not(values, is_missing);
  if (first == values.end()) return {0, kMissing, 0};
  double count = 0, sum = 0, squares = 0;
  for (const double value : values)
    if (!is_missing(value)) ++count, sum += value - *first;
  const double offset = sum / count;
  for (const double value : values)
    if (!is_missing(value)) squares += square(value - *first - offset);
  return {count, *first + offset, squares};
}

Significance TRatio::significance() const {
  return is_missing(t()) ? Significance() : Significance{t(), t_two_sided(t(), degrees)};
}

Estimate TRatio::estimate() const {
  return Estimate::around(difference,
                          is_missing(t()) ? kMissing : t_quantile(0.975, degrees) * standard_error);
}

TRatio welch(const Moments& first, const Moments& second) {
  if (first.count < 2 || second.count < 2) return t_ratio(first, second, kMissing, kMissing);
  const double a = first.variance() / first.count, b = second.variance() / second.count;
  const double degrees =
      1 / (square(a / (a + b)) / (first.count - 1) + square(b / (a + b)) / (second.count - 1));
  return t_ratio(first, second, a + b, degrees);
}

TRatio student(const Moments& first, const Moments& second) {
  const double degrees = first.count + second.count - 2;
  const double variance = pooled_variance(first, second) * (1 / first.count + 1 / second.count);
  return t_ratio(first, second, degrees > 0 ? variance : kMissing, degrees);
}

Estimate standardised_difference(const Moments& first, const Moments& second) {
  const double d = (first.mean - second.mean) / std::sqrt(pooled_variance(first, second));
  if (!std::isfinite(d)) return {};
  const double variance = 1 / first.count + 1 / second.count + square(d) / (2 * (first.count + second.count));
  return Estimate::around(d, kZ95 * std::sqrt(variance));
}

Significance RankSum::significance() const {
  const double pairs = static_cast<double>(first_) * second_, n = first_ + second_;
  const double variance = pairs / 12 * (n + 1 - ties_ / (n * (n - 1)));
  if (pairs == 0 || ties_ == n * n * n - n) return {};
  if (ties_ > 0 || first_ >= 50 || second_ >= 50) {
    const double distance = std::max(0.0, std::abs(wins_ - pairs / 2) - 0.5);
    return {wins_, normal_two_sided(distance / std::sqrt(variance))};
  }
  thread_local std::map<std::pair<int, int>, Doubles> tails_by_sizes;
  const std::pair<int, int> sizes = std::minmax(first_, second_);
  Doubles& tails = tails_by_sizes[sizes];
  if (tails.empty()) tails = rank_sum_lower_tails(sizes.first, sizes.second);
  return {wins_, std::min(1.0, 2 * tails[static_cast<int>(std::min(wins_, pairs - wins_))])};
}

Significance LogRank::significance() const {
  if (variance_ <= 0) return {};
  return {square(excess_) / variance_, normal_two_sided(excess_ / std::sqrt(variance_))};
}

RankSum rank_sum(std::span<const double> first, std::span<const double> second) {
  Doubles values(first.begin(), first.end());
  values.insert(values.end(), second.begin(), second.end());
  return feed_ties<RankSum>(values, {}, length(first));
}

LogRank log_rank(const Doubles& times, const Doubles& events, int first_count) {
  return feed_ties<LogRank>(times, events, first_count);
}

}  // namespace cohortree
