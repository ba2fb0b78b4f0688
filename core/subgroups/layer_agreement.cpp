#include "core/subgroups/layer_agreement.hpp"

#include "core/base/errors.hpp"
#include "core/distance/distance.hpp"
#include "core/prepare/columns.hpp"
#include "core/subgroups/split_tests.hpp"
#include "core/tree/linkage.hpp"

namespace cohortree {
namespace {

Distances distances_among(const Matrix& layer, const Ints& present, const std::string& distance) {
  try {
    return compute_distances(layer(present, Eigen::placeholders::all), distance);
  } catch (SampleError& error) {
    error.samples = pick(present, error.samples);
    throw;
  }
}

}  // namespace

std::vector<TestResult> test_layer_agreement(const Matrix& layer, const std::vector<Sides>& sides,
                                             const TreeRecipe& recipe) {
  const Ints present = present_rows(layer);
  const Distances distances =
      present.empty() ? Distances() : distances_among(layer, present, recipe.distance);
  std::vector<TestResult> results;
  for (const Sides& split : sides) {
    // In the cohort's order, so that ties in the layer's tree cannot follow the sides.
    std::vector<bool> in_split(layer.rows());
    for (const Ints* side : {&split.left, &split.right})
      for (const int sample : *side) in_split[sample] = true;
    Ints rows;
    for (int row = 0; row < length(present); ++row)
      if (in_split[present[row]]) rows.push_back(row);

    Outcome halves{"categorical", Doubles(layer.rows(), kMissing), 2, {}};
    if (length(rows) >= 2) {
      const Ints labels = cut_tree(grow_tree(distances.subset(rows), recipe.linkage), 2);
      for (int i = 0; i < length(rows); ++i) halves.values[present[rows[i]]] = labels[i];
    }
    results.push_back(test_sides({halves, "fisher", {}}, {}, split, {0, Random(0)}));
    results.back().test = "layer-agreement";
  }
  return results;
}

}  // namespace cohortree
