#include "core/fusion/rotation.hpp"

#include "core/cluster/labels.hpp"
#include "core/linalg/eigenpairs.hpp"
#include "core/linalg/gram.hpp"
#include "core/linalg/vectors.hpp"

namespace cohortree {
namespace {

constexpr int kStarts = 10, kMaxRotations = 100;

// Row `first`, and then each time the row that projects least on the axes so far.
Matrix starting_axes(const Matrix& rows, int first) {
  const int k = rows.cols();
  Matrix axes(k, k);
  Doubles projected(rows.rows());
  for (int c = 0, chosen = first; c < k; ++c) {
    axes.row(c) = rows.row(chosen);
    for (int i = 0; i < rows.rows(); ++i) projected[i] += std::abs(dot(&rows(i, 0), &axes(c, 0), k));
    chosen = std::ranges::min_element(projected) - projected.begin();
  }
  return axes;
}

// Sets `axes` to the orthogonal matrix nearest `sums`, and returns the sum of its singular values.
double align(const Matrix& sums, Matrix& axes) {
  const int k = sums.rows();
  const Eigenpairs left = all_eigenpairs(gram(sums));
  const Matrix right = row_products(left.vectors, sums.transpose());
  axes.setZero();
  double total = 0;
  for (int s = 0; s < k && left.values[s] > 1e-12 * left.values[0]; ++s) {
    const double singular = std::sqrt(left.values[s]);
    total += singular;
    for (int c = 0; c < k; ++c) add_scaled(&axes(c, 0), left.vectors(s, c) / singular, &right(s, 0), k);
  }
  return total;
}

struct Rotated {
  Ints labels;
  double fit = 0;
};

Rotated rotate_from(const Matrix& rows, int first) {
  const int k = rows.cols();
  Matrix axes = starting_axes(rows, first);
  Rotated result{Ints(rows.rows(), -1)};
  for (int rotation = 0; rotation < kMaxRotations; ++rotation) {
    const Matrix projections = row_products(rows, axes);
    Matrix sums = Matrix::Zero(k, k);
    bool moved = false;
    for (int i = 0; i < rows.rows(); ++i) {
      const int label = std::ranges::max_element(row_of(projections, i)) - row_of(projections, i).begin();
      moved |= std::exchange(result.labels[i], label) != label;
      add_scaled(&sums(label, 0), 1, &rows(i, 0), k);
    }
    if (!moved) break;
    result.fit = align(sums, axes);
  }
  return result;
}

}  // namespace

Ints rows_by_length(const Matrix& rows) {
  const Vector lengths = rows.rowwise().squaredNorm();
  Ints order = sequence(rows.rows());
  std::ranges::stable_sort(order, {}, [&](int i) { return lengths[i]; });
  return order;
}

Ints rotate_to_clusters(const Matrix& eigenvectors, int k) {
  Matrix rows = eigenvectors.leftCols(k);
  const Ints order = rows_by_length(rows);
  for (int i = 0; i < rows.rows(); ++i) rows.row(i).normalize();
  Rotated best;
  for (int start = 0; start < kStarts; ++start) {
    Rotated rotated = rotate_from(rows, order[(2 * start + 1) * length(order) / (2 * kStarts)]);
    if (start == 0 || rotated.fit > best.fit * (1 + 1e-12)) best = std::move(rotated);
  }
  return number_by_appearance(std::move(best.labels));
}

}  // namespace cohortree
