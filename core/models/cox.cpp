#include "core/models/cox.hpp"

#include "core/models/newton.hpp"
#include "core/stats/ranks.hpp"

namespace cohortree {
namespace {

// Σ w, Σ w x and the lower triangle of Σ w x xᵀ over a set of samples.
struct WeightedSums {
  explicit WeightedSums(int size) : first(Vector::Zero(size)), second(Matrix::Zero(size, size)) {}

  void add(double w, std::span<const double> x) {
    weight += w;
    for (int a = 0; a < length(x); ++a) {
      first[a] += w * x[a];
      for (int b = 0; b <= a; ++b) second(a, b) += w * x[a] * x[b];
    }
  }

  void clear() {
    weight = 0;
    first.setZero();
    second.setZero();
  }

  double weight = 0;
  Vector first;
  Matrix second;
};

Likelihood partial_likelihood(const Doubles& times, const Doubles& events, const Ints& order, const Matrix& x,
                              const Vector& coefficients) {
  const int size = x.cols(), n = length(order);
  Likelihood result{0, Vector::Zero(size), Matrix::Zero(size, size), Matrix(n, 1)};
  WeightedSums at_risk(size), dying(size);
  Vector mean(size);
  Doubles risks(n), hazard_steps(n);
  int deaths = 0;
  for (int at = n - 1; at >= 0; --at) {
    const int i = order[at];
    const double predictor = x.row(i).dot(coefficients);
    risks[i] = std::exp(predictor);
    at_risk.add(risks[i], row_of(x, i));
    if (events[i] == 1) {
      ++deaths;
      dying.add(risks[i], row_of(x, i));
      result.value += predictor;
      result.gradient += x.row(i).transpose();
    }
    if (deaths == 0 || (at > 0 && times[order[at - 1]] == times[i])) continue;
    // Efron: tied deaths leave the risk set a share at a time.
    for (int gone = 0; gone < deaths; ++gone) {
      const double share = static_cast<double>(gone) / deaths, weight = at_risk.weight - share * dying.weight;
      result.value -= std::log(weight);
      hazard_steps[at] += 1 / weight;
      for (int a = 0; a < size; ++a) {
        mean[a] = (at_risk.first[a] - share * dying.first[a]) / weight;
        result.gradient[a] -= mean[a];
        for (int b = 0; b <= a; ++b)
          result.information(a, b) +=
              (at_risk.second(a, b) - share * dying.second(a, b)) / weight - mean[a] * mean[b];
      }
    }
    deaths = 0;
    dying.clear();
  }
  double hazard = 0;
  for (int at = 0; at < n; ++at)
    result.residuals(order[at], 0) = events[order[at]] - risks[order[at]] * (hazard += hazard_steps[at]);
  return result;
}

}  // namespace

ModelFit fit_cox(const Doubles& times, const Doubles& events, const Matrix& design) {
  const StandardisedDesign x(design);
  const Ints order = ascending_order(times);
  ModelFit fit = maximise(Vector::Zero(design.cols()), [&](const Vector& coefficients) {
    return partial_likelihood(times, events, order, x.values, coefficients);
  });
  x.restore_scale(fit);
  return fit;
}

}  // namespace cohortree
