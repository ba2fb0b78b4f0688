#include "core/batch/check.hpp"

#include "core/base/errors.hpp"
#include "core/base/parallel.hpp"
#include "core/batch/measures.hpp"
#include "core/distance/distance.hpp"
#include "core/embed/pca.hpp"
#include "core/evaluate/silhouette.hpp"
#include "core/evaluate/summary.hpp"
#include "core/prepare/columns.hpp"
#include "core/prepare/impute.hpp"

namespace cohortree {
namespace {

constexpr int kComponents = 10;

// Empty unless there are two groups, and fewer groups than samples: otherwise any data would fit them.
Partition usable_groups(const Outcome& variable, VariableMeasures& measures) {
  measures.known = summarise(variable.values).count;
  if (variable.levels == 0) return {};
  const Partition groups = renumbered(partition_by(variable.values));
  measures.groups = length(cluster_sizes(groups));
  return measures.groups > 1 && measures.groups < measures.known ? groups : Partition();
}

void measure_components(const Matrix& scores, const Outcome& variable, const Partition& groups,
                        VariableMeasures& measures) {
  measures.r2 = measures.silhouettes = Doubles(scores.cols(), kMissing);
  for (int c = 0; c < scores.cols(); ++c) {
    const Doubles component(scores.col(c).begin(), scores.col(c).end());
    if (!groups.empty()) {
      measures.r2[c] = share_between_groups(component, groups);
      measures.silhouettes[c] = silhouette_on_line(component, groups);
    } else if (variable.levels == 0 && measures.known > 2) {
      measures.r2[c] = share_along_line(component, variable.values);
    }
    measures.most_r2 = std::fmax(measures.most_r2, measures.r2[c]);
  }
}

}  // namespace

BatchCheck check_batches(Matrix data, const std::vector<Outcome>& variables) {
  const int samples = data.rows(), count = length(variables);
  BatchCheck check;
  check.present = present_rows(data);
  require(length(check.present) >= 3, "The batch check needs at least three samples with values.");
  if (length(check.present) < samples) data = Matrix(data(check.present, Eigen::placeholders::all));

  check.variables.resize(count);
  std::vector<Partition> groups(count);
  for (int v = 0; v < count; ++v) {
    require(length(variables[v].values) == samples, "A variable needs one value for each sample.");
    groups[v] = usable_groups(variables[v].subset(check.present), check.variables[v]);
    if (!groups[v].empty()) check.variables[v].dsc = dispersion_separability(data, groups[v]);
  }

  check.imputed = complete_with_medians(data);
  const Pca pca = principal_components(data, kComponents);
  for (const double variance : pca.variances)
    if (variance > 0) check.shares.push_back(variance / pca.total_variance);
  require(!check.shares.empty(), "All samples have the same values, so there is nothing to check.");
  const Matrix scores = pca.scores.leftCols(length(check.shares));
  check.scores = Matrix::Constant(samples, scores.cols(), kMissing);
  check.scores(check.present, Eigen::placeholders::all) = scores;

  const bool any_groups = std::ranges::any_of(groups, [](const Partition& own) { return !own.empty(); });
  const Distances distances = any_groups ? compute_distances(scores, "euclidean") : Distances();
  parallel_for(count, [&](int v) {
    measure_components(scores, variables[v].subset(check.present), groups[v], check.variables[v]);
    if (!groups[v].empty())
      check.variables[v].silhouette = summarise(silhouette_widths(distances, {groups[v]})[0]).mean;
  });
  return check;
}

}  // namespace cohortree
