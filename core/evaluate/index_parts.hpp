#pragma once

// The quantities that the internal indices are made of. Each kind is one pass over the data.

#include <cstdint>

#include "core/base/matrix.hpp"
#include "core/distance/condensed.hpp"
#include "core/evaluate/partition.hpp"

namespace cohortree {

// For each two clusters, the distances between their members. The diagonal is for pairs within one.
struct PairParts {
  Matrix nearest, farthest, sums;
  double within_pairs = 0, between_pairs = 0, within_sum = 0, between_sum = 0;
};

PairParts pair_parts(const Distances& distances, const Partition& labels);

// Four bytes, as there is one for every pair of samples.
struct RankedPair {
  std::uint32_t first : 15, second : 15;
  // As distant as the pair before it.
  std::uint32_t tied : 1;
};

// From the nearest pair up.
std::vector<RankedPair> rank_pairs(const Distances& distances);

struct RankParts {
  // How often a distance within a cluster is less, and greater, than one between clusters.
  double concordant = 0, discordant = 0;
  // The sums of as many of the smallest, and of the largest, distances as there are pairs within clusters.
  double smallest_sum = 0, largest_sum = 0;
};

RankParts rank_parts(const std::vector<RankedPair>& ranked, const Distances& distances,
                     const Partition& labels, const PairParts& pairs);

// Here and below, `labels` has one entry for each row of `features`, and none is absent.
struct CentreParts {
  // Sample by centre, and centre by centre.
  Matrix to_centres, between_centres;
  // For each cluster, its members' summed distance and squared distance to its centre.
  Vector radii, squares;
  // For each cluster, and for all samples, the length of the vector of the features' variances.
  Vector variance_norms;
  double total_variance_norm = 0;
  double between_squares = 0;
  // The samples' summed distance to their overall mean.
  double total_radius = 0;
  // The mean over the features that vary of the share of their sum of squares that lies between clusters.
  double explained_share = 0;
};

CentreParts centre_parts(const Matrix& features, const Partition& labels);

// Of scatter matrices. Those that are singular give missing values.
struct ScatterParts {
  double log_det_within = kMissing, log_det_total = kMissing;
  // Of W⁻¹ B.
  double trace = kMissing;
  // Σ nₖ log det(Wₖ / nₖ).
  double cluster_log_dets = kMissing;
};

ScatterParts scatter_parts(const Matrix& features, const Partition& labels);

}  // namespace cohortree
