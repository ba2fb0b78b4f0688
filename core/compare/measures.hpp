#pragma once

// Fills a comparison's columns of metrics for the fits of one resample.

#include <map>

#include "core/compare/dataset.hpp"
#include "core/evaluate/indices.hpp"
#include "core/evaluate/module_score.hpp"
#include "core/stats/outcome.hpp"

namespace cohortree {

inline constexpr int kNoOutcome = -1;

struct MetricColumn {
  // Such as silhouette, nmi or dunn.
  std::string measure;
  // A position in the plan's outcomes or, for layer_silhouette, in the dataset's layers.
  int outcome = kNoOutcome;
  // Its mean is the share of p-values under the threshold.
  bool from_p_values = false;
};

struct MetricPlan {
  std::vector<MetricColumn> columns;
  std::vector<std::string> indices;
  std::vector<Outcome> outcomes, covariates;
  // The eigengenes, each with a value for every sample.
  std::vector<Doubles> modules;
  ModuleOptions module_options;
  double threshold = 0.05;
  // For the silhouette, clusters under this share of the samples first join larger ones.
  double silhouette_min_share = 0;
};

struct MeasuredFit {
  // 0 if the method chooses it.
  int k = 0;
  // Empty if the fit failed, and then `failure` says why.
  Partition labels;
  std::string failure, choice;
  // One for each column.
  Doubles values;
};

class Measurer {
 public:
  // Both must outlive it.
  Measurer(const Dataset& dataset, const MetricPlan& plan);

  // Sets the values of one method's fits of one resample, in order of k. Stability and PAC are left missing.
  void measure(std::vector<MeasuredFit>& fits) const;
  void measure_stability(MeasuredFit& fit, const Partition& whole) const;

  // Does nothing if the plan has no such column.
  void put(Doubles& values, std::string_view measure, double value, int outcome = kNoOutcome) const;

 private:
  using Fits = std::vector<MeasuredFit*>;

  int column_of(std::string_view measure, int outcome = kNoOutcome) const;
  void measure_shape(const Fits& fits) const;
  void measure_layers(const Fits& fits, const std::vector<Partition>& partitions) const;
  void measure_indices(const Fits& fits) const;
  void measure_modules(const Fits& fits) const;
  void measure_outcome(const Fits& fits, int outcome) const;
  void measure_survival(const Fits& fits, int outcome) const;

  const Dataset& dataset_;
  const MetricPlan& plan_;
  InternalIndices indices_;
  std::map<std::pair<int, std::string_view>, int> columns_;
};

}  // namespace cohortree
