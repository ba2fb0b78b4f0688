#pragma once

// The consensus of two samples is the share of the resamples holding both in which they share a cluster.

#include "core/base/matrix.hpp"
#include "core/evaluate/partition.hpp"

namespace cohortree {

// PAC: the share of pairs whose consensus is strictly between 0.1 and 0.9. A pair that no resample holds
// counts as 0. Missing if there are no resamples.
double ambiguous_share(const std::vector<Partition>& resamples);

struct ConsensusImage {
  // By cluster, and within each by average linkage on the consensus.
  Ints order;
  // Row r is the mean over order[⌊r n / rows⌋] up to order[⌊(r + 1) n / rows⌋], of the pairs that some
  // resample holds.
  Matrix matrix;
};

// `whole` holds every sample.
ConsensusImage consensus_image(const std::vector<Partition>& resamples, const Partition& whole,
                               int most_rows);

}  // namespace cohortree
