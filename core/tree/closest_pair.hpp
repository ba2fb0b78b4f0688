#pragma once

// Merges the closest pair each time, the one with the first samples among equals. That is the order of R's
// `hclust`, so even tied distances usually give R's tree, and it serves every linkage. Each cluster keeps a
// lower bound on the distance to its nearest later cluster, and searches again only when its bound is the
// lowest.

#include <bit>
#include <cstdint>

#include "core/base/parallel.hpp"
#include "core/base/progress.hpp"
#include "core/tree/agglomeration.hpp"

namespace cohortree {

// Keeps track of the first of the lowest values as they change.
class Tournament {
 public:
  explicit Tournament(int count)
      : leaves_(static_cast<int>(std::bit_ceil(static_cast<unsigned>(count)))),
        values_(leaves_, kInfinity),
        winners_(2 * leaves_) {
    for (int node = 2 * leaves_ - 1; node > 0; --node)
      winners_[node] = node >= leaves_ ? node - leaves_ : winners_[2 * node];
  }

  int lowest() const { return winners_[1]; }
  double operator[](int index) const { return values_[index]; }

  void set(int index, double value) {
    values_[index] = value;
    for (int node = (leaves_ + index) / 2; node > 0; node /= 2) {
      const int first = winners_[2 * node], second = winners_[2 * node + 1];
      winners_[node] = values_[second] < values_[first] ? second : first;
    }
  }

 private:
  int leaves_;
  Doubles values_;
  Ints winners_;
};

struct Neighbour {
  int cluster = -1;
  double distance = kInfinity;

  void consider(int candidate, double candidate_distance) {
    if (candidate_distance < distance) *this = {candidate, candidate_distance};
  }
};

[[gnu::noinline]] inline Neighbour nearest_after(const Agglomeration& state, int place) {
  Neighbour nearest;
  const double* row = state.distances.after(state.open[place]);
  for (const int k : std::span(state.open).subspan(place + 1)) nearest.consider(k, row[k]);
  return nearest;
}

// Merges until one cluster is left, or until searching again has read more than `budget` distances.
template <class Update>
void merge_closest_pairs(Agglomeration& state, Update update, std::int64_t budget, Progress& progress) {
  constexpr int kUnknown = -1;
  const int n = state.distances.samples();
  std::vector<Neighbour> first(n);
  parallel_ranges(n, 256, [&](int begin, int end) {
    for (int i = begin; i < end; ++i) first[i] = nearest_after(state, i);
  });
  Ints nearest(n);
  Tournament bounds(n);
  const auto record = [&](int cluster, Neighbour neighbour) {
    nearest[cluster] = neighbour.cluster;
    bounds.set(cluster, neighbour.distance);
  };
  for (int i = 0; i < n; ++i) record(i, first[i]);

  while (length(state.open) > 1 && budget > 0) {
    const int a = bounds.lowest(), b = nearest[a];
    if (b == kUnknown) {
      const int place = state.place_of(a);
      budget -= length(state.open) - place;
      record(a, nearest_after(state, place));
      continue;
    }
    Neighbour of_merged;
    state.merge(a, b, update, [&](int k, double distance) {
      if (nearest[k] == a || nearest[k] == b) nearest[k] = kUnknown;
      if (k > a)
        of_merged.consider(k, distance);
      else if (distance < bounds[k])
        record(k, {a, distance});
    });
    record(a, of_merged);
    record(b, {});
    progress.advance();
  }
}

}  // namespace cohortree
