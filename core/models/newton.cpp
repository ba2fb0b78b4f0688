#include "core/models/newton.hpp"

#include <utility>

namespace cohortree {
namespace {

// L with L Lᵀ = the information. As a coefficient diverges its information vanishes; such a direction gets an
// infinite pivot, and so takes no more steps.
class Cholesky {
 public:
  explicit Cholesky(Matrix information) : lower_(std::move(information)) {
    for (int i = 0; i < lower_.rows(); ++i) {
      for (int j = 0; j < i; ++j)
        lower_(i, j) = (lower_(i, j) - lower_.row(i).head(j).dot(lower_.row(j).head(j))) / lower_(j, j);
      const double pivot = lower_(i, i) - lower_.row(i).head(i).squaredNorm();
      lower_(i, i) = pivot > 1e-13 * lower_(i, i) && pivot > 0 ? std::sqrt(pivot) : kInfinity;
    }
  }

  bool vanished(int i) const { return lower_(i, i) == kInfinity; }

  Vector solve(Vector x) const {
    const int size = x.size();
    for (int i = 0; i < size; ++i) x[i] = (x[i] - lower_.row(i).head(i).dot(x.head(i))) / lower_(i, i);
    for (int i = size - 1; i >= 0; --i) {
      x[i] /= lower_(i, i);
      x.head(i) -= x[i] * lower_.row(i).head(i).transpose();
    }
    return x;
  }

 private:
  Matrix lower_;
};

}  // namespace

ModelFit maximise(Vector start, const std::function<Likelihood(const Vector&)>& evaluate) {
  constexpr int kMostSteps = 60, kMostHalvings = 30;
  ModelFit fit{std::move(start)};
  Likelihood here = evaluate(fit.coefficients);
  for (int steps = 0; steps < kMostSteps && !fit.converged; ++steps) {
    Vector step = Cholesky(here.information).solve(here.gradient);
    // Twice the gain that the step promises.
    fit.converged = step.dot(here.gradient) < 1e-9;
    for (int halvings = 0; halvings < kMostHalvings; ++halvings, step /= 2) {
      Likelihood there = evaluate(fit.coefficients + step);
      if (!std::isfinite(there.value) || there.value < here.value - 1e-12 * std::abs(here.value)) continue;
      fit.coefficients += step;
      here = std::move(there);
      break;
    }
  }

  // At a true maximum the next step is next to nothing. Towards infinity the steps stay the same length.
  const int size = fit.coefficients.size();
  const Cholesky information(here.information);
  const Vector next = information.solve(here.gradient);
  fit.standard_errors.resize(size);
  for (int i = 0; i < size; ++i) {
    fit.standard_errors[i] = std::sqrt(information.solve(Vector::Unit(size, i))[i]);
    fit.diverging.push_back(information.vanished(i) || std::abs(next[i]) > 1e-4);
  }
  fit.log_likelihood = here.value;
  fit.residuals = std::move(here.residuals);
  return fit;
}

StandardisedDesign::StandardisedDesign(const Matrix& design) : values(design), spreads(design.cols()) {
  for (int c = 0; c < values.cols(); ++c) {
    values.col(c).array() -= values.col(c).mean();
    spreads[c] = values.col(c).norm() / std::sqrt(values.rows());
    values.col(c) /= spreads[c];
  }
}

void StandardisedDesign::restore_scale(ModelFit& fit) const {
  for (int i = 0; i < fit.coefficients.size(); ++i) {
    const double spread = spreads[i / (fit.coefficients.size() / spreads.size())];
    fit.coefficients[i] /= spread;
    fit.standard_errors[i] /= spread;
  }
}

}  // namespace cohortree
