#include "core/distance/euclidean.hpp"

#include <array>

#include "core/distance/pairs.hpp"
#include "core/linalg/gram.hpp"

namespace cohortree {
namespace {

// Near the middle of each feature. A median of a few samples is near enough, and unlike a mean it keeps whole
// numbers whole, so that distances which should tie do.
Eigen::RowVectorXd rough_centre(const Matrix& data) {
  std::array<double, 15> values{};
  const int count = std::min(length(values), data.rows());
  Eigen::RowVectorXd centre(data.cols());
  for (int k = 0; k < data.cols(); ++k) {
    for (int i = 0; i < count; ++i) values[i] = data(i * (data.rows() / count), k);
    std::nth_element(values.begin(), values.begin() + count / 2, values.begin() + count);
    centre[k] = values[count / 2];
  }
  return centre;
}

template <class Finish>
Distances from_squared_distances(const Matrix& data, Finish finish) {
  Distances distances(data.rows());
  const Eigen::RowVectorXd centre = rough_centre(data);
  Doubles norms(data.rows());
  const Panels panels(data.rows(), data.cols(), [&](int i, double* values) {
    Eigen::Map<Eigen::RowVectorXd> row(values, data.cols());
    row = data.row(i) - centre;
    norms[i] = row.squaredNorm();
  });
  for_each_product_block(panels, panels, [&](const Block& products) {
    fill_block(distances, products, [&](int i, int j) {
      const double terms = norms[i] + norms[j], squared = terms - 2 * products(i, j);
      return finish(squared >= kCancellation * terms ? squared : (data.row(i) - data.row(j)).squaredNorm());
    });
  });
  return distances;
}

}  // namespace

Distances complete_euclidean(const Matrix& data) {
  return from_squared_distances(data, [](double squared) { return std::sqrt(squared); });
}

Distances scaled_squared_euclidean(const Matrix& data, double scale) {
  return from_squared_distances(data, [scale](double squared) { return scale * squared; });
}

}  // namespace cohortree
