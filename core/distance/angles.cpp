#include "core/distance/angles.hpp"

#include "core/distance/euclidean.hpp"
#include "core/distance/feature_sets.hpp"
#include "core/distance/pairs.hpp"
#include "core/linalg/gram.hpp"
#include "core/stats/ranks.hpp"

namespace cohortree {
namespace {

struct Angle {
  bool centred;
  // The distance is scale × (1 − cos).
  double scale;
  const char* flat_sample;
  const char* flat_pair;
};

constexpr Angle kCosine{
    false, 1,
    "Sample {0} has only zeros or missing values, so it has no cosine distance. Choose another distance.",
    "Sample {0} or {1} has only zeros where both are measured, so they have no cosine distance."};
constexpr Angle kCorrelation{
    true, 0.5, "Sample {0} has the same value throughout, so it has no correlation. Choose another distance.",
    "Sample {0} or {1} has one value only where both are measured, so they have no correlation."};

// Centres the known values if asked, scales them to length 1, and sets the rest to 0. False if they have no
// direction.
bool to_unit_length(std::span<double> values, bool centred) {
  if (centred) {
    // Subtracting one of the values first is exact under a large offset, and for a constant row.
    const auto first = std::ranges::find_if_not(values, is_missing);
    const double origin = first == values.end() ? 0 : *first;
    double sum = 0, count = 0;
    for (double& value : values)
      if (!is_missing(value)) sum += value -= origin, ++count;
    for (double& value : values) value -= sum / count;
  }
  double squares = 0;
  for (const double value : values) squares += is_missing(value) ? 0 : square(value);
  const double norm = std::sqrt(squares);
  for (double& value : values) value = is_missing(value) ? 0 : value / norm;
  return norm > 0;
}

Matrix unit_rows(Matrix rows, const Angle& angle) {
  parallel_ranges(rows.rows(), 64, [&](int begin, int end) {
    for (int i = begin; i < end; ++i)
      if (!to_unit_length(std::span(&rows(i, 0), rows.cols()), angle.centred))
        throw SampleError(angle.flat_sample, {i});
  });
  return rows;
}

// From the values themselves: slow, and exact for near-duplicates.
double direct_distance(const Matrix& data, int i, int j, const Angle& angle) {
  Doubles x, y;
  for (int k = 0; k < data.cols(); ++k) {
    if (is_missing(data(i, k)) || is_missing(data(j, k))) continue;
    x.push_back(data(i, k));
    y.push_back(data(j, k));
  }
  if (!to_unit_length(x, angle.centred) || !to_unit_length(y, angle.centred))
    throw SampleError(angle.flat_pair, {i, j});
  double squared = 0;
  for (int k = 0; k < length(x); ++k) squared += square(x[k] - y[k]);
  return angle.scale * squared / 2;
}

std::vector<Ints> gaps_by_sample(const Matrix& data) {
  std::vector<Ints> gaps(data.rows());
  for (int i = 0; i < data.rows(); ++i)
    for (int k = 0; k < data.cols(); ++k)
      if (is_missing(data(i, k))) gaps[i].push_back(k);
  return gaps;
}

// Between unit vectors, 1 − cos is half the squared Euclidean distance. With gaps, a pair's sums are those
// of the whole rows less what lies in the other's gaps.
Distances angular(const Matrix& data, const Angle& angle) {
  const Matrix units = unit_rows(data, angle);
  if (!data.hasNaN()) return scaled_squared_euclidean(units, angle.scale / 2);

  Distances distances(data.rows());
  const std::vector<Ints> gaps = gaps_by_sample(data);
  const FeatureSets known = FeatureSets::known(data);
  const Panels panels(units);
  const auto distance = [&](int i, int j, double product) {
    const int shared = require_shared(known.shared(i, j), i, j);
    const auto sum_and_squares = [&](int sample, int other) {
      double sum = 0, squares = 1;
      for (const int k : gaps[other]) sum -= units(sample, k), squares -= square(units(sample, k));
      return angle.centred ? std::pair(sum, squares - square(sum) / shared) : std::pair(0.0, squares);
    };
    const auto [sum_i, squares_i] = sum_and_squares(i, j);
    const auto [sum_j, squares_j] = sum_and_squares(j, i);
    const double gap = 1 - (product - sum_i * sum_j / shared) / std::sqrt(squares_i * squares_j);
    const double least = std::min(squares_i, squares_j);
    return least > 0 && gap * least > kCancellation ? angle.scale * gap : direct_distance(data, i, j, angle);
  };
  for_each_product_block(panels, panels, [&](const Block& products) {
    fill_block(distances, products, [&](int i, int j) { return distance(i, j, products(i, j)); });
  });
  return distances;
}

// One sample's values as groups of ties in ascending order, from which ranks follow without sorting again.
class TieGroups {
 public:
  explicit TieGroups(std::span<const double> values) : group_(values.size(), 0), sizes_(1) {
    double previous = kMissing;
    for (const int k : ascending_order(values)) {
      if (values[k] != previous) sizes_.push_back(0);
      previous = values[k];
      group_[k] = length(sizes_) - 1;
      ++sizes_.back();
    }
  }

  // Group 0 holds the missing values.
  int group(int feature) const { return group_[feature]; }

  // Each group's centred rank among the `shared` features left without `dropped`. Returns their sum of
  // squares.
  double rank_without(const Ints& dropped, int shared, Doubles& ranks) const {
    ranks.assign(sizes_.begin(), sizes_.end());
    for (const int k : dropped) --ranks[group_[k]];
    ranks[0] = 0;
    double below = -0.5 * shared, squares = 0;
    for (int g = 1; g < length(ranks); ++g) {
      const double size = ranks[g];
      ranks[g] = below + 0.5 * size;
      squares += size * square(ranks[g]);
      below += size;
    }
    return squares;
  }

 private:
  Ints group_, sizes_;
};

// Ranks are halves of whole numbers, so these sums are exact and nothing cancels.
void rank_again_where_gaps_differ(const Matrix& data, Distances& distances) {
  const std::vector<Ints> gaps = gaps_by_sample(data);
  const FeatureSets known = FeatureSets::known(data);
  std::vector<TieGroups> ties;
  ties.reserve(data.rows());
  for (int i = 0; i < data.rows(); ++i) ties.emplace_back(row_of(data, i));
  for_each_block(data.rows(), [&](const Block& block) {
    Doubles x, y;
    fill_block(distances, block, [&](int i, int j) {
      if (gaps[i] == gaps[j]) return distances(i, j);
      const int shared = require_shared(known.shared(i, j), i, j);
      const double squares =
          ties[i].rank_without(gaps[j], shared, x) * ties[j].rank_without(gaps[i], shared, y);
      if (squares == 0) throw SampleError(kCorrelation.flat_pair, {i, j});
      double product = 0;
      for (int k = 0; k < data.cols(); ++k) product += x[ties[i].group(k)] * y[ties[j].group(k)];
      return std::max(0.0, kCorrelation.scale * (1 - product / std::sqrt(squares)));
    });
  });
}

Distances spearman_where_gaps_agree(const Matrix& data) {
  Matrix ranks(data.rows(), data.cols());
  parallel_for(data.rows(),
               [&](int i) { std::ranges::copy(rank_values(row_of(data, i)).values, &ranks(i, 0)); });
  return scaled_squared_euclidean(unit_rows(std::move(ranks), kCorrelation), kCorrelation.scale / 2);
}

}  // namespace

Distances cosine(const Matrix& data) { return angular(data, kCosine); }
Distances pearson(const Matrix& data) { return angular(data, kCorrelation); }

Distances spearman(const Matrix& data) {
  Distances distances = spearman_where_gaps_agree(data);
  if (data.hasNaN()) rank_again_where_gaps_differ(data, distances);
  return distances;
}

}  // namespace cohortree
