#include "core/embed/pca.hpp"

#include <algorithm>

#include "core/base/errors.hpp"
#include "core/linalg/centring.hpp"
#include "core/linalg/eigenpairs.hpp"
#include "core/linalg/vectors.hpp"

namespace cohortree {
namespace {

// The eigenpairs of `products` that stand clear of the rounding in sums as large as `magnitude`.
Eigenpairs principal_axes(const Matrix& products, int count, double magnitude) {
  require(std::isfinite(magnitude), "The values are too large for principal components.");
  Eigenpairs axes = leading_eigenpairs(products, count);
  require(axes.converged, "The principal components could not be found to full precision.");
  std::erase_if(axes.values, [&](double value) { return value <= 4e-15 * magnitude; });
  return axes;
}

Pca without_scores(const Eigenpairs& axes, int samples, double total_squares) {
  const int count = axes.vectors.rows();
  Pca pca{Matrix::Zero(samples, count), Doubles(count), std::max(0.0, total_squares) / samples};
  for (int c = 0; c < length(axes.values); ++c) pca.variances[c] = axes.values[c] / samples;
  return pca;
}

Pca from_samples(const Matrix& all_products, const Ints& rows, int count) {
  const int n = length(rows);
  checked_length(std::int64_t{n} * n);
  Matrix products = all_products(rows, rows);
  const double magnitude = products.trace();
  centre_products(products);
  const Eigenpairs axes = principal_axes(products, count, magnitude);
  Pca pca = without_scores(axes, n, products.trace());
  // Projecting each row, rather than scaling the eigenvector, gives identical samples identical scores.
  for (int i = 0; i < n; ++i)
    for (int c = 0; c < length(axes.values); ++c)
      pca.scores(i, c) = dot(&products(i, 0), &axes.vectors(c, 0), n) / std::sqrt(axes.values[c]);
  return pca;
}

Pca from_features(const Matrix& data, const Ints& rows, int count) {
  const int n = length(rows), p = data.cols();
  const Doubles means = column_means(data, rows);
  const Matrix scatter = scatter_matrix(data, rows);
  const Eigenpairs axes = principal_axes(scatter, count, scatter.trace());
  Pca pca = without_scores(axes, n, scatter.trace());
  Doubles row(p);
  for (int i = 0; i < n; ++i) {
    std::ranges::transform(row_of(data, rows[i]), means, row.begin(), std::minus());
    for (int c = 0; c < length(axes.values); ++c) pca.scores(i, c) = dot(row.data(), &axes.vectors(c, 0), p);
  }
  return pca;
}

void fix_signs(Matrix& scores) {
  for (int c = 0; c < scores.cols(); ++c) {
    // The margin lets the first of two opposite extremes decide, whatever the rounding.
    double farthest = 0;
    for (int i = 0; i < scores.rows(); ++i)
      if (std::abs(scores(i, c)) > (1 + 1e-9) * std::abs(farthest)) farthest = scores(i, c);
    if (farthest < 0) scores.col(c) *= -1;
  }
}

}  // namespace

SubsetPca::SubsetPca(const Matrix& data) : data_(data) {
  require_complete(data);
  if (data.cols() > data.rows()) products_ = centred_gram(data);
}

Pca SubsetPca::fit(const Ints& rows, int components) const {
  require(components >= 1, "Ask for at least one principal component.");
  require(!rows.empty() && std::ranges::min(rows) >= 0 && std::ranges::max(rows) < data_.rows(),
          "Principal components need samples of the cohort.");
  const int count = std::min({components, length(rows), data_.cols()});
  Pca pca = products_.size() > 0 ? from_samples(products_, rows, count) : from_features(data_, rows, count);
  fix_signs(pca.scores);
  return pca;
}

Pca principal_components(const Matrix& data, int components) {
  return SubsetPca(data).fit(sequence(data.rows()), components);
}

}  // namespace cohortree
