// Summing the kernel over all pairs of samples costs n² a gene. Both forms here give the same sums, to about
// twelve digits, without visiting every pair.
#include "core/pathways/kernel_cdf.hpp"

#include <algorithm>
#include <map>
#include <numbers>

#include "core/base/errors.hpp"
#include "core/base/parallel.hpp"
#include "core/linalg/vectors.hpp"
#include "core/prepare/columns.hpp"
#include "core/stats/ranks.hpp"

namespace cohortree {
namespace {

constexpr int kGenesAtOnce = 16;
// A normal tail beyond this many deviations holds 3e-14.
constexpr double kReach = 7.5;

// For |t| ≤ L − kReach, Φ(t) is a square wave of half-period L blurred by the normal density:
//   Φ(t) = ½ + (2/π) Σ exp(−(kω)²/2) sin(kωt) / k   over odd k, with ω = π/L.
// With t = x − r each sine splits into a part in x and a part in r, and the parts in r are summed once.
// The range of a gene is at most √(2n) deviations, which bounds the number of terms.
Doubles gaussian_series(const Doubles& reference, const Doubles& queries, double bandwidth) {
  const auto [least, most] = std::ranges::minmax(reference);
  const int sources = length(reference), first_query = &queries == &reference ? 0 : sources;
  const int count = first_query + length(queries), padded = count + count % 2;
  const double range = (most - least) / bandwidth, margin = first_query > 0 ? kReach : 0;
  const double frequency = std::numbers::pi / (range + margin + kReach);

  Doubles cosines(padded), sines(padded), turn_cosines(padded), turn_sines(padded);
  for (int i = 0; i < count; ++i) {
    const double value = i < sources ? reference[i] : queries[i - sources];
    const double angle =
        frequency * (std::clamp((value - least) / bandwidth, -margin, range + margin) - range / 2);
    sines[i] = std::sin(angle);
    cosines[i] = std::cos(angle);
    turn_cosines[i] = 1 - 2 * square(sines[i]);
    turn_sines[i] = 2 * sines[i] * cosines[i];
  }

  const auto total = [&](const Doubles& terms) {
    return sum_of_terms(terms.data(), terms.data(), sources, [](auto term, auto) { return term; });
  };
  Doubles cdf(padded, 0.5);
  for (int k = 1; k * frequency < kReach; k += 2) {
    const double weight = 2 / std::numbers::pi * std::exp(-square(k * frequency) / 2) / k / sources;
    const Lanes of_sine = both_lanes(weight * total(cosines)), of_cosine = both_lanes(weight * total(sines));
    for (int i = 0; i < padded; i += 2) {
      const Lanes cosine = load_lanes(&cosines[i]), sine = load_lanes(&sines[i]);
      const Lanes turn_cosine = load_lanes(&turn_cosines[i]), turn_sine = load_lanes(&turn_sines[i]);
      store_lanes(&cdf[i], load_lanes(&cdf[i]) + (of_sine * sine - of_cosine * cosine));
      store_lanes(&cosines[i], cosine * turn_cosine - sine * turn_sine);
      store_lanes(&sines[i], sine * turn_cosine + cosine * turn_sine);
    }
  }
  return {cdf.begin() + first_query, cdf.begin() + count};
}

double gaussian_sum(const Doubles& reference, double query, double bandwidth) {
  double whole = 0, tails = 0;
  for (const double other : reference) {
    const double distance = (query - other) / bandwidth;
    whole += distance > 0 ? 1 : distance == 0 ? 0.5 : 0;
    if (distance != 0)
      tails -= std::copysign(std::erfc(std::abs(distance) / std::numbers::sqrt2) / 2, distance);
  }
  return (whole + tails) / length(reference);
}

// Rounding away the series' noise lets genes of the same standing tie. A sample that is an outlier in many
// genes has nearly the same standing in all of them, and only the faint tails of the other samples order
// them, so such values are summed directly. A gene has room for few of them.
Doubles gaussian_cdf(const Doubles& reference, const Doubles& queries, double bandwidth) {
  constexpr double kGrid = 0x1p36;
  Doubles cdf = gaussian_series(reference, queries, bandwidth);
  std::map<double, double> isolated;
  for (int i = 0; i < length(cdf); ++i) {
    const double halves = 2 * cdf[i] * length(reference);
    if (std::abs(halves - std::nearbyint(halves)) > 1e-4) {
      cdf[i] = std::nearbyint(cdf[i] * kGrid) / kGrid;
      continue;
    }
    const auto [known, is_new] = isolated.try_emplace(queries[i]);
    if (is_new) known->second = gaussian_sum(reference, queries[i], bandwidth);
    cdf[i] = known->second;
  }
  return cdf;
}

// The Poisson distribution function at one rate, for the counts at which it is neither 0 nor 1.
class PoissonWindow {
 public:
  void set_rate(double rate) {
    rate_ = rate;
    mode_ = std::floor(rate);
    reach_ = std::ceil(kReach * std::sqrt(rate) + 12);
    if (rate > kLargeRate) return;
    // Lane 0 sums the masses below the mode and lane 1 those above it, as multiples of the mode's own.
    sums_.resize(static_cast<int>(reach_) + 1);
    Lanes mass = both_lanes(1), sum{}, numerator{mode_, rate}, denominator{rate, mode_ + 1};
    for (Lanes& stored : sums_) {
      stored = sum;
      mass *= numerator / denominator;
      sum += mass;
      numerator -= Lanes{1, 0};
      denominator += Lanes{0, 1};
    }
    scale_ = 1 / (1 + sum_lanes(sums_.back()));
  }

  double first() const { return mode_ - reach_; }
  double last() const { return mode_ + reach_; }

  double at(double count) const {
    if (rate_ > kLargeRate) {
      const double variance = 1 / (9 * (count + 1));
      return std::erfc((std::cbrt(rate_ / (count + 1)) - 1 + variance) / std::sqrt(2 * variance)) / 2;
    }
    const int offset = static_cast<int>(count - mode_);
    return scale_ * (sums_.back()[0] + (offset >= 0 ? 1 + sums_[offset][1] : -sums_[-offset - 1][0]));
  }

 private:
  // Past this, Wilson and Hilferty's cube-root form is right to 1e-8, and the window would be long.
  static constexpr double kLargeRate = 1e6;

  double rate_ = 0, mode_ = 0, reach_ = 0, scale_ = 0;
  std::vector<Lanes> sums_;
};

// Each distinct rate adds to the distinct counts within its window, and 1 to all that lie above it.
Doubles poisson_cdf(const Doubles& reference, const Doubles& queries) {
  const Ints order = ascending_order(queries);
  const Doubles sources = pick(reference, &queries == &reference ? order : ascending_order(reference));
  require(sources.front() >= 0 && queries[order.front()] >= 0,
          "The Poisson kernel is for counts, but some values are negative. Choose the Gaussian kernel.");
  Doubles counts;
  Ints count_of(queries.size());
  for (const int query : order) {
    const double count = std::floor(queries[query] + 1e-7);
    if (counts.empty() || count != counts.back()) counts.push_back(count);
    count_of[query] = length(counts) - 1;
  }

  Doubles sums(counts.size()), passed(counts.size() + 1);
  PoissonWindow window;
  for (int begin = 0, end = 0; begin < length(sources); begin = end) {
    while (end < length(sources) && sources[end] == sources[begin]) ++end;
    window.set_rate(sources[begin] + 0.5);
    int i = static_cast<int>(std::ranges::lower_bound(counts, window.first()) - counts.begin());
    for (; i < length(counts) && counts[i] <= window.last(); ++i)
      sums[i] += (end - begin) * window.at(counts[i]);
    passed[i] += end - begin;
  }
  for (int i = 0; i < length(counts); ++i) {
    sums[i] = (sums[i] + passed[i]) / length(sources);
    passed[i + 1] += passed[i];
  }
  return pick(sums, count_of);
}

std::vector<Doubles> read_columns(const Matrix& matrix, int begin, int end) {
  std::vector<Doubles> columns(end - begin, Doubles(matrix.rows()));
  for (int row = 0; row < matrix.rows(); ++row)
    for (int gene = begin; gene < end; ++gene) columns[gene - begin][row] = matrix(row, gene);
  return columns;
}

}  // namespace

int kernel_cdf_steps(int genes) { return (genes + kGenesAtOnce - 1) / kGenesAtOnce; }

Matrix kernel_cdf(const Matrix& reference, const Matrix& data, const CdfKernel& kernel, Progress& progress) {
  require(reference.cols() == data.cols() && data.rows() > 0, "The samples must have the same genes.");
  const Doubles variances = summarise_columns(reference).variance;
  const bool is_own = &reference == &data;
  Matrix result(data.rows(), data.cols());
  parallel_ranges(data.cols(), kGenesAtOnce, [&](int begin, int end) {
    std::vector<Doubles> columns = read_columns(data, begin, end);
    const std::vector<Doubles> others = read_columns(reference, begin, is_own ? begin : end);
    for (int j = 0; j < end - begin; ++j) {
      const double deviation = std::sqrt(variances[begin + j]);
      const Doubles& sources = is_own ? columns[j] : others[j];
      if (counts_as_constant(variances[begin + j]))
        std::ranges::fill(columns[j], kMissing);
      else
        columns[j] = kernel.poisson ? poisson_cdf(sources, columns[j])
                                    : gaussian_cdf(sources, columns[j], kernel.bandwidth * deviation);
    }
    for (int row = 0; row < data.rows(); ++row)
      for (int j = 0; j < end - begin; ++j) result(row, begin + j) = columns[j][row];
    progress.advance();
  });
  return result;
}

}  // namespace cohortree
