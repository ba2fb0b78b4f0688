#include "core/distance/differences.hpp"

#include "core/distance/euclidean.hpp"
#include "core/distance/feature_sets.hpp"
#include "core/distance/pairs.hpp"

namespace cohortree {
namespace {

// A term that is not negative, or 0 where it is NaN.
Lanes known_part(Lanes term) { return max_lanes(Lanes{}, term); }

// finish(sum, shared, i, j) turns a pair's sum over its `shared` known features into its distance.
template <class Step, class Finish>
Distances fold_features(const Matrix& data, Step step, Finish finish) {
  Distances distances(data.rows());
  const Panels panels(data);
  const FeatureSets known = FeatureSets::known(data);
  for_each_block(data.rows(), [&](Block& sums) {
    accumulate_block(panels, panels, sums, step);
    fill_block(distances, sums, [&](int i, int j) {
      return finish(sums(i, j), require_shared(known.shared(i, j), i, j), i, j);
    });
  });
  return distances;
}

double scale_up(double sum, int used, const Matrix& data) {
  return sum / (static_cast<double>(used) / data.cols());
}

FeatureSets zeros(const Matrix& data) {
  return {data, [](double value) { return value == 0; }};
}

}  // namespace

Distances euclidean(const Matrix& data) {
  if (!data.hasNaN()) return complete_euclidean(data);
  return fold_features(
      data, [](Lanes sum, Lanes x, Lanes y) { return sum + known_part((x - y) * (x - y)); },
      [&](double sum, int shared, int, int) { return std::sqrt(scale_up(sum, shared, data)); });
}

Distances manhattan(const Matrix& data) {
  const auto finish = [&](double sum, int shared, int, int) { return scale_up(sum, shared, data); };
  if (!data.hasNaN())
    return fold_features(data, [](Lanes sum, Lanes x, Lanes y) { return sum + abs_lanes(x - y); }, finish);
  return fold_features(
      data, [](Lanes sum, Lanes x, Lanes y) { return sum + known_part(abs_lanes(x - y)); }, finish);
}

Distances maximum(const Matrix& data) {
  return fold_features(
      data, [](Lanes largest, Lanes x, Lanes y) { return max_lanes(largest, abs_lanes(x - y)); },
      [](double largest, int, int, int) { return largest; });
}

// A feature that is 0 in both samples counts as missing.
Distances canberra(const Matrix& data) {
  const FeatureSets zero = zeros(data);
  return fold_features(
      data,
      [](Lanes sum, Lanes x, Lanes y) {
        return sum + known_part(abs_lanes(x - y) / (abs_lanes(x) + abs_lanes(y)));
      },
      [&](double sum, int shared, int i, int j) {
        const int used = shared - zero.shared(i, j);
        return used > 0 ? scale_up(sum, used, data) : 0;
      });
}

Distances binary(const Matrix& data) {
  Distances distances(data.rows());
  const FeatureSets known = FeatureSets::known(data), absent = zeros(data);
  const FeatureSets present(data, [](double value) { return std::abs(value) > 0; });
  for_each_block(data.rows(), [&](const Block& block) {
    fill_block(distances, block, [&](int i, int j) {
      const double in_either = require_shared(known.shared(i, j), i, j) - absent.shared(i, j);
      return in_either > 0 ? (in_either - present.shared(i, j)) / in_either : 0;
    });
  });
  return distances;
}

}  // namespace cohortree
