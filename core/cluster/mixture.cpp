#include "core/cluster/mixture.hpp"

#include "core/base/registry.hpp"
#include "core/cluster/labels.hpp"
#include "core/embed/pca.hpp"

namespace cohortree {
namespace {

// With one feature, a model comes down to its first letter: whether volumes are equal or vary.
bool is_asked_for(const CovarianceModel& model, const std::string& name) {
  return model.name == name || (model.is_univariate() && name.starts_with(model.name));
}

}  // namespace

Mixtures::Mixtures(const Matrix& points) : features_(points), start_(points) {
  if (points.cols() == 1 || points.rows() <= points.cols()) return;
  const Pca pca = principal_components(points, points.cols());
  if (pca.variances.back() > 0) principal_ = CentredPoints(pca.scores);
}

std::vector<const CovarianceModel*> Mixtures::suitable_models(const std::vector<std::string>& names) const {
  for (const std::string& name : names) find_method(covariance_models(), name, "covariance model");
  std::vector<const CovarianceModel*> models;
  for (const CovarianceModel& model : covariance_models()) {
    if (model.is_univariate() != (features_.points.cols() == 1)) continue;
    if (model.form == Form::kFull && principal_.points.size() == 0) continue;
    if (names.empty() ||
        std::ranges::any_of(names, [&](const auto& name) { return is_asked_for(model, name); }))
      models.push_back(&model);
  }
  return models;
}

MixtureFit Mixtures::fit(int k, const MixtureOptions& options) const {
  require_cluster_count(k, features_.points.rows());
  return fit_from(start_.partition(k), k, options);
}

MixtureFit Mixtures::fit_from(const Ints& start, int k, const MixtureOptions& options) const {
  const int n = features_.points.rows(), p = features_.points.cols();
  require(length(start) == n && std::ranges::min(start) >= 0 && std::ranges::max(start) < k,
          "A mixture's start must put each sample in one of its clusters.");
  require(options.tolerance > 0, "The tolerance of a mixture must be above zero.");
  const std::vector<const CovarianceModel*> models = suitable_models(options.models);
  MixtureFit best;
  best.failure = models.empty() ? "None of the chosen covariance models suits these samples and features."
                                : "Under every covariance model, a cluster emptied or lost all its spread.";
  for (const CovarianceModel* model : models) {
    EmFit fit = run_em(model->form == Form::kFull ? principal_ : features_, *model, start, k,
                       {.prior = options.prior, .tolerance = options.tolerance});
    const double bic = 2 * fit.log_likelihood - model->parameters(p, k) * std::log(n);
    // The margin gives equivalent models, as when k is 1, the simplest name.
    if (fit.labels.empty() || bic <= best.bic + 1e-12 * std::abs(best.bic)) continue;
    best = {std::move(fit.labels), "", std::string(model->name), fit.log_likelihood, bic, fit.converged};
  }
  return best;
}

}  // namespace cohortree
