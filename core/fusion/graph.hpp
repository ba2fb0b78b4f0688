#pragma once

// The affinities within one layer, and the sparse graph of each sample's strongest.

#include "core/base/matrix.hpp"
#include "core/base/simd.hpp"
#include "core/distance/condensed.hpp"

namespace cohortree {

// A symmetric matrix of similarities.
struct Affinity {
  Distances pairs;
  Doubles diagonal;
};

// The normal density of each distance, with a spread that follows how far both samples' neighbours are.
Affinity local_affinity(Distances distances, int neighbours);

// A random walk's steps: each row holds a sample's strongest affinities, scaled to sum to 1.
class Graph {
 public:
  // Products take this many columns at a time: their sums fill half the registers.
  static constexpr int kStrip = 16;

  // Affinities that tie for the last of the `kept` places share them, so the samples' order plays no part.
  Graph(const Affinity& affinity, int kept);

  struct Link {
    int to;
    double weight;
  };

  int samples() const { return length(links_); }
  const std::vector<Link>& links(int sample) const { return links_[sample]; }

  // Row `sample` of the product with `strip`, which has kStrip values for each sample.
  void multiply_row(int sample, const double* strip, double* product) const {
    Lanes sums[kStrip / 2] = {};
    for (const Link& link : links_[sample]) {
      const Lanes weight = both_lanes(link.weight);
      const double* row = strip + link.to * kStrip;
      for (int c = 0; c < kStrip / 2; ++c) sums[c] += weight * load_lanes(row + 2 * c);
    }
    for (int c = 0; c < kStrip / 2; ++c) store_lanes(product + 2 * c, sums[c]);
  }

 private:
  std::vector<std::vector<Link>> links_;
};

// Row v: the share of each other layer in what layer v is fused with. A lone layer is fused with itself.
Matrix shares_of_others(const Doubles& weights);

}  // namespace cohortree
