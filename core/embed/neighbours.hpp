#pragma once

// Exact nearest neighbours. Row i of a result holds the distances from sample i to its neighbours, nearest
// first. No sample is its own neighbour, and of equally near ones the earlier comes first.

#include <utility>

#include "core/base/matrix.hpp"
#include "core/distance/condensed.hpp"
#include "core/linalg/sparse.hpp"

namespace cohortree {

// Both take all other samples if there are no more than `count`.
Sparse nearest_neighbours(const Distances& distances, int count);
// Euclidean, without holding all distances at once.
Sparse nearest_neighbours(const Matrix& points, int count);

// Keeps the nearest of the candidates offered to each sample, who must come in ascending order.
class NeighbourSearch {
 public:
  NeighbourSearch(int samples, int count);

  void offer(int sample, int candidate, double distance) {
    if (distance < bars_[sample]) admit(sample, candidate, distance);
  }
  // Offers `sample` and each later sample j to one another, at distances[j].
  void offer_later(int sample, const double* distances);
  Sparse finish();

 private:
  using Candidate = std::pair<double, int>;

  void admit(int sample, int candidate, double distance);

  int count_;
  // Each sample has room for twice its neighbours. When that fills, the farther half goes and its bar drops.
  std::vector<Candidate> candidates_;
  Ints filled_;
  Doubles bars_;
};

// Counts the neighbours that one sample has in common with each sample, itself included.
class SharedNeighbours {
 public:
  // `neighbours` must outlive this.
  explicit SharedNeighbours(const Sparse& neighbours);

  // Valid until the next call.
  const Tally& of(int sample);

 private:
  const Sparse& neighbours_;
  Sparse followers_;
  Tally counts_;
};

}  // namespace cohortree
