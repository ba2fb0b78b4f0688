#include "core/subgroups/stability.hpp"

#include "core/base/parallel.hpp"
#include "core/base/random.hpp"
#include "core/tree/linkage.hpp"

namespace cohortree {
namespace {

constexpr int kResampleStream = 103;

// The side holds the leaves whose position lies in [begin, end). NaN if there are none.
double best_overlap(const Tree& tree, const Ints& positions, int begin, int end) {
  const int n = tree.samples();
  Ints inside(2 * n - 1);
  for (int i = 0; i < n; ++i) inside[i] = positions[i] >= begin && positions[i] < end;
  for (int m = 0; m < n - 1; ++m) inside[n + m] = inside[tree.left[m]] + inside[tree.right[m]];
  const int side = inside.back();
  if (side == 0) return kMissing;
  double best = 1.0 / side;
  for (int m = 0; m < n - 1; ++m)
    best = std::max(best, static_cast<double>(inside[n + m]) / (side + tree.size[m] - inside[n + m]));
  return best;
}

}  // namespace

Recovery add_resamples(Recovery so_far, int count, const Distances& distances, const Ints& order,
                       const std::vector<Split>& splits, const Regrowing& regrowing) {
  const auto among = [&](const Ints& kept) { return distances.subset(kept); };
  return add_refitted_resamples(std::move(so_far), count, among, order, splits, regrowing);
}

Recovery add_refitted_resamples(Recovery so_far, int count, const DistancesAmong& among, const Ints& order,
                                const std::vector<Split>& splits, const Regrowing& regrowing) {
  const int n = length(order);
  Ints position_of(n);
  for (int position = 0; position < n; ++position) position_of[order[position]] = position;

  Matrix left(count, length(splits)), right(count, length(splits));
  parallel_for(count, [&](int r) {
    Ints kept = sequence(n);
    Random(regrowing.seed, {kResampleStream, so_far.resamples + r}).shuffle(kept);
    kept.resize(static_cast<int>(std::ceil(kResampleShare * n)));
    std::ranges::sort(kept);
    const Tree tree = grow_tree(among(kept), regrowing.linkage);
    const Ints positions = pick(position_of, kept);
    for (int s = 0; s < length(splits); ++s) {
      left(r, s) = best_overlap(tree, positions, splits[s].start, splits[s].boundary());
      right(r, s) = best_overlap(tree, positions, splits[s].boundary(), splits[s].end());
    }
  });

  for (Doubles* sums : {&so_far.left, &so_far.right, &so_far.worse}) sums->resize(splits.size());
  so_far.counted.resize(splits.size());
  for (int r = 0; r < count; ++r) {
    for (int s = 0; s < length(splits); ++s) {
      if (is_missing(left(r, s) + right(r, s))) continue;
      so_far.left[s] += left(r, s);
      so_far.right[s] += right(r, s);
      so_far.worse[s] += std::min(left(r, s), right(r, s));
      ++so_far.counted[s];
    }
  }
  so_far.resamples += count;
  return so_far;
}

}  // namespace cohortree
