#pragma once

#include <functional>

#include "core/base/matrix.hpp"
#include "core/distance/condensed.hpp"
#include "core/subgroups/splits.hpp"

namespace cohortree {

// Each regrown tree has this share of the samples, drawn without replacement: a sample drawn twice would
// form a perfect little cluster of its own.
inline constexpr double kResampleShare = 0.8;

// Sums over resamples, one entry a split, of each side's best Jaccard overlap with any cluster of a regrown
// tree.
struct Recovery {
  Doubles left, right, worse;
  // A resample that drew nothing from a side does not count for that split.
  Ints counted;
  int resamples = 0;
};

struct Regrowing {
  std::string linkage;
  int seed = 0;
};

// Adds `count` more resamples to `so_far`, which may be empty. The sums do not depend on how they are
// batched.
Recovery add_resamples(Recovery so_far, int count, const Distances& distances, const Ints& order,
                       const std::vector<Split>& splits, const Regrowing& regrowing);

// The same, for distances that depend on which samples are there, and so are measured anew in each resample.
using DistancesAmong = std::function<Distances(const Ints& kept)>;
Recovery add_refitted_resamples(Recovery so_far, int count, const DistancesAmong& among, const Ints& order,
                                const std::vector<Split>& splits, const Regrowing& regrowing);

}  // namespace cohortree
