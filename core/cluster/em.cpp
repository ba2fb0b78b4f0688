#include "core/cluster/em.hpp"

#include "core/cluster/labels.hpp"
#include "core/cluster/maximisation.hpp"
#include "core/linalg/centring.hpp"

namespace cohortree {

CentredPoints::CentredPoints(const Matrix& data) : variances(data.cols()) {
  require_complete(data);
  points = centred(data);
  for (int i = 0; i < points.rows(); ++i)
    for (int j = 0; j < points.cols(); ++j) variances[j] += square(points(i, j));
  for (double& variance : variances) variance /= std::max(1, points.rows() - 1);
}

EmFit run_em(const CentredPoints& data, const CovarianceModel& model, const Ints& start, int k,
             const EmOptions& options) {
  Expectation expectation(data.points, model.form, model.sharing == Sharing::kAll, k);
  Maximisation maximisation(model, data.variances, k, options.prior, options.least_variance);
  Matrix coefficients(k, expectation.moments().cols());
  expectation.assign(start);
  EmFit fit;
  for (int iteration = 0; iteration < options.max_iterations && !fit.converged; ++iteration) {
    if (!maximisation.estimate(expectation.moments(), coefficients)) return {};
    const double before = std::exchange(fit.log_likelihood, expectation.update(coefficients));
    if (!std::isfinite(fit.log_likelihood)) return {};
    fit.converged =
        std::abs(fit.log_likelihood - before) <= options.tolerance * (1 + std::abs(fit.log_likelihood));
  }
  fit.labels = number_by_appearance(expectation.classify(coefficients));
  return fit;
}

}  // namespace cohortree
