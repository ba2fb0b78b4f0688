#include "core/subgroups/heatmap.hpp"

#include "core/distance/distance.hpp"
#include "core/prepare/columns.hpp"
#include "core/stats/ranks.hpp"
#include "core/tree/linkage.hpp"

namespace cohortree {

Heatmap clustered_heatmap(const Matrix& data, int most) {
  const auto columns = summarise_columns(data);
  Doubles negated_variances(data.cols());
  for (int k = 0; k < data.cols(); ++k)
    negated_variances[k] = columns.variance[k] > 0 ? -columns.variance[k] : 0;
  Ints shown = ascending_order(negated_variances);
  shown.resize(std::min(most, length(shown)));
  std::ranges::sort(shown);

  const auto z_scores = [&](const Ints& features, double where_missing) {
    Matrix scores(length(features), data.rows());
    for (int row = 0; row < scores.rows(); ++row) {
      const int k = features[row];
      const double scale = columns.variance[k] > 0 ? 1 / std::sqrt(columns.variance[k]) : 0;
      for (int i = 0; i < data.rows(); ++i)
        scores(row, i) = is_missing(data(i, k)) ? where_missing : (data(i, k) - columns.mean[k]) * scale;
    }
    return scores;
  };
  // For the order only, a gap counts as the mean: two features need no sample in common.
  const Ints features =
      pick(shown, grow_tree(compute_distances(z_scores(shown, 0), "euclidean"), "ward.D2").order);
  return {features, z_scores(features, kMissing)};
}

}  // namespace cohortree
