#include "core/subgroups/validation.hpp"

#include "core/base/errors.hpp"
#include "core/base/parallel.hpp"
#include "core/subgroups/known_samples.hpp"

namespace cohortree {
namespace {

// For each node, the mean squared distance of its samples to their centroid.
Doubles node_spreads(const Tree& tree, const Distances& distances) {
  const int n = tree.samples();
  Doubles pair_sums(2 * n - 1);
  parallel_for(n - 1, [&](int m) {
    const int boundary = tree.start[m] + tree.size_of(tree.left[m]), end = tree.start[m] + tree.size[m];
    for (int a = tree.start[m]; a < boundary; ++a)
      for (int b = boundary; b < end; ++b)
        pair_sums[n + m] += square(distances(tree.order[a], tree.order[b]));
  });
  for (int m = 0; m < n - 1; ++m) pair_sums[n + m] += pair_sums[tree.left[m]] + pair_sums[tree.right[m]];
  for (int m = 0; m < n - 1; ++m) pair_sums[n + m] /= square(tree.size[m]);
  return pair_sums;
}

// The position in the tree's order of the leaf that `sample` reaches.
int descend(const Tree& tree, const Doubles& spreads, const Distances& distances, int sample) {
  const int n = tree.samples();
  Doubles sums(2 * n - 1);
  for (int i = 0; i < n; ++i) sums[i] = square(distances(i, sample));
  for (int m = 0; m < n - 1; ++m) sums[n + m] = sums[tree.left[m]] + sums[tree.right[m]];
  const auto to_centroid = [&](int node) { return sums[node] / tree.size_of(node) - spreads[node]; };
  int position = 0;
  for (int node = 2 * n - 2; node >= n;) {
    const int left = tree.left[node - n], right = tree.right[node - n];
    node = to_centroid(left) <= to_centroid(right) ? left : right;
    if (node == right) position += tree.size_of(left);
  }
  return position;
}

// A vector that flips when left and right are swapped.
Vector direction(const Contrast& contrast) {
  const TestResult& result = contrast.result;
  if (result.effect_kind == kMeanDifference) return Vector::Constant(1, result.effect.value);
  if (result.effect_kind == kOddsRatio || result.effect_kind == kHazardRatio)
    return Vector::Constant(1, result.effect.value - 1);
  const KnownSamples known(contrast.sides, contrast.outcome, {});
  const Ints counts = known.level_counts();
  Vector shares(contrast.outcome.levels);
  for (int level = 0; level < shares.size(); ++level)
    shares[level] = static_cast<double>(counts[level]) / known.on_left -
                    static_cast<double>(counts[shares.size() + level]) / known.on_right();
  return shares;
}

}  // namespace

std::vector<Sides> send_down_tree(const Tree& tree, const std::vector<Split>& splits,
                                  const Distances& distances) {
  const int n = tree.samples();
  require(distances.samples() > n, "There are no new samples.");
  const Doubles spreads = node_spreads(tree, distances);
  Ints positions(distances.samples() - n);
  parallel_for(length(positions), [&](int i) { positions[i] = descend(tree, spreads, distances, n + i); });
  std::vector<Sides> sides(splits.size());
  for (int s = 0; s < length(splits); ++s)
    for (int i = 0; i < length(positions); ++i)
      if (positions[i] >= splits[s].start && positions[i] < splits[s].end())
        (positions[i] < splits[s].boundary() ? sides[s].left : sides[s].right).push_back(i);
  return sides;
}

bool same_direction(const Contrast& first, const Contrast& second) {
  const Vector a = direction(first), b = direction(second);
  return a.size() == b.size() && a.size() > 0 && a.dot(b) > 0;
}

}  // namespace cohortree
