#include "core/distance/distance.hpp"

#include <array>

#include "core/base/errors.hpp"
#include "core/base/registry.hpp"
#include "core/distance/angles.hpp"
#include "core/distance/differences.hpp"

namespace cohortree {
namespace {

struct DistanceMethod {
  std::string_view name;
  Distances (*compute)(const Matrix&);
};

constexpr auto kDistances = std::to_array<DistanceMethod>({
    {"euclidean", euclidean},
    {"manhattan", manhattan},
    {"maximum", maximum},
    {"canberra", canberra},
    {"binary", binary},
    {"cosine", cosine},
    {"pearson", pearson},
    {"spearman", spearman},
});

}  // namespace

Distances compute_distances(const Matrix& data, std::string_view name) {
  require(data.cols() > 0, "Distances need at least one feature.");
  return find_method(kDistances, name, "distance").compute(data);
}

void scale_to_weight(Distances& distances, double weight, int samples) {
  double largest = 0;
  for (int i = 0; i < samples; ++i)
    for (int j = i + 1; j < samples; ++j) largest = std::max(largest, distances.after(i)[j]);
  // A layer in which all samples are alike adds nothing.
  if (largest == 0) return;
  for (double& distance : distances.values()) distance = weight * distance / largest;
}

void add_distances(Distances& total, const Distances& layer) {
  require(total.samples() == layer.samples(), "Layers must have the same samples.");
  std::ranges::transform(total.values(), layer.values(), total.values().begin(), std::plus());
}

}  // namespace cohortree
