#include "core/models/multinomial.hpp"

#include "core/models/newton.hpp"

namespace cohortree {
namespace {

Likelihood multinomial_likelihood(const Ints& labels, int free, const Matrix& x, const Vector& coefficients) {
  const int size = coefficients.size(), columns = x.cols();
  Likelihood result{0, Vector::Zero(size), Matrix::Zero(size, size), Matrix(x.rows(), free + 1)};
  Doubles chances(free + 1), weighted(size);
  for (int i = 0; i < x.rows(); ++i) {
    std::ranges::fill(chances, 0.0);
    for (int c = 0; c < columns; ++c)
      for (int k = 0; k < free; ++k) chances[k + 1] += x(i, c) * coefficients[c * free + k];
    const double peak = std::ranges::max(chances), own = chances[labels[i]] - peak;
    double total = 0;
    for (double& chance : chances) total += chance = std::exp(chance - peak);
    result.value += own - std::log(total);
    for (int k = 0; k <= free; ++k) result.residuals(i, k) = (labels[i] == k) - (chances[k] /= total);

    for (int a = 0; a < size; ++a) weighted[a] = x(i, a / free) * chances[a % free + 1];
    for (int c = 0, a = 0; c < columns; ++c) {
      for (int k = 0; k < free; ++k, ++a) {
        result.gradient[a] += x(i, c) * result.residuals(i, k + 1);
        double* row = &result.information(a, 0);
        for (int b = 0; b <= a; ++b) row[b] -= weighted[a] * weighted[b];
        for (int earlier = 0; earlier <= c; ++earlier) row[earlier * free + k] += weighted[a] * x(i, earlier);
      }
    }
  }
  return result;
}

}  // namespace

ModelFit fit_multinomial(const Ints& labels, int classes, const Matrix& design) {
  const StandardisedDesign standardised(design);
  const int free = classes - 1, slopes = design.cols() * free;
  Matrix x = Matrix::Ones(design.rows(), design.cols() + 1);
  x.leftCols(design.cols()) = standardised.values;

  Doubles counts(classes);
  for (const int label : labels) ++counts[label];
  Vector start = Vector::Zero(slopes + free);
  for (int k = 0; k < free; ++k) start[slopes + k] = std::log(counts[k + 1] / counts[0]);

  ModelFit fit = maximise(start, [&](const Vector& coefficients) {
    return multinomial_likelihood(labels, free, x, coefficients);
  });
  fit.coefficients.conservativeResize(slopes);
  fit.standard_errors.conservativeResize(slopes);
  fit.diverging.resize(slopes);
  standardised.restore_scale(fit);
  return fit;
}

}  // namespace cohortree
