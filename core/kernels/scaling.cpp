#include "core/kernels/scaling.hpp"

#include "core/linalg/centring.hpp"

namespace cohortree {

bool standardise_kernel(Matrix& kernel) {
  const int n = kernel.rows();
  // Centring leaves rounding in proportion to the entries before it.
  const double rounding =
      1e-13 * std::max(kernel.diagonal().cwiseAbs().maxCoeff(), kernel.row(0).cwiseAbs().maxCoeff());
  centre_products(kernel);
  Doubles scales(n);
  for (int i = 0; i < n; ++i) scales[i] = kernel(i, i) > rounding ? 1 / std::sqrt(kernel(i, i)) : 0;
  for (int i = 0; i < n; ++i) {
    double* row = &kernel(i, 0);
    for (int j = 0; j < n; ++j) row[j] *= scales[i] * scales[j];
  }
  return std::ranges::max(scales) > 0;
}

Distances kernel_distances(const Matrix& kernel) {
  const int n = kernel.rows();
  const Vector own = kernel.diagonal();
  Distances distances(n);
  for (int i = 0; i < n; ++i)
    for (int j = i + 1; j < n; ++j)
      distances.after(i)[j] = std::sqrt(std::max(0.0, own[i] + own[j] - 2 * kernel(i, j)));
  return distances;
}

}  // namespace cohortree
