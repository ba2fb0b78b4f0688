#include "core/modules/eigengene.hpp"

#include <numeric>

#include "core/embed/pca.hpp"
#include "core/linalg/vectors.hpp"
#include "core/modules/overlap.hpp"

namespace cohortree {

Module summarise_module(const Matrix& data, const Ints& genes, bool standardise) {
  const int n = data.rows();
  Matrix values = data(Eigen::placeholders::all, genes);
  Matrix profiles = values.transpose();
  for (int g = 0; g < length(genes); ++g) to_unit_profile({&profiles(g, 0), static_cast<std::size_t>(n)});
  if (standardise) values = profiles.transpose() * std::sqrt(n - 1.0);
  const Pca pca = principal_components(values, 1);

  Module summary{genes, Doubles(pca.scores.data(), pca.scores.data() + n),
                 pca.variances[0] / pca.total_variance, Doubles(genes.size())};
  Doubles direction = summary.eigengene;
  to_unit_profile(direction);
  for (int g = 0; g < length(genes); ++g) summary.memberships[g] = dot(&profiles(g, 0), direction.data(), n);
  if (std::accumulate(summary.memberships.begin(), summary.memberships.end(), 0.0) < 0)
    for (Doubles* signed_values : {&summary.eigengene, &summary.memberships})
      for (double& value : *signed_values) value = -value;
  return summary;
}

}  // namespace cohortree
