#pragma once

#include "core/evaluate/association.hpp"
#include "tests/core/support/checks.hpp"
#include "tests/core/support/fixture.hpp"

namespace cohortree {

// Each sample is absent with probability `absent`.
inline Partition random_partition(Random& random, int samples, int clusters, double absent = 0) {
  Partition labels(samples);
  for (int& label : labels) label = random.uniform() < absent ? kAbsent : random.below(clusters);
  return renumbered(labels);
}

inline Partition partition_of(const Fixture& item) { return renumbered(item["labels"].ints(-1)); }

}  // namespace cohortree
