#pragma once

#include "core/distance/condensed.hpp"
#include "core/evaluate/partition.hpp"

namespace cohortree {

// From a sample's summed distance within its cluster, and its mean distance to the nearest other one.
inline double silhouette_width(double own_sum, int own_size, double nearest) {
  const double within = own_size > 1 ? own_sum / (own_size - 1) : nearest;
  return within == nearest ? 0 : (nearest - within) / std::max(within, nearest);
}

// Each sample's silhouette width in each partition: 0 in a cluster of one, and missing if the sample is
// absent or there is only one cluster. The partitions must hold the same samples and no empty cluster.
// Similar ones share a single pass over the distances.
std::vector<Doubles> silhouette_widths(const Distances& distances, const std::vector<Partition>& partitions);

// Members of clusters smaller than `share` of the samples join their nearest sample in a larger cluster.
Partition absorb_small_clusters(const Distances& distances, const Partition& labels, double share);

}  // namespace cohortree
