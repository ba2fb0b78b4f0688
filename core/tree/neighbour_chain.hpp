#pragma once

// The nearest-neighbour chain: O(n²) on any input, for linkages in which a merged cluster is never nearer to
// a third than the nearer of its halves was.

#include "core/tree/closest_pair.hpp"

namespace cohortree {

// `preferred`, unless it is −1, wins a tie.
[[gnu::noinline]] inline Neighbour nearest_to(const Agglomeration& state, int cluster, int preferred) {
  const int place = state.place_of(cluster);
  Neighbour nearest;
  if (preferred >= 0) nearest.consider(preferred, state.distances(cluster, preferred));
  for (const int k : std::span(state.open).first(place))
    nearest.consider(k, state.distances.after(k)[cluster]);
  const Neighbour later = nearest_after(state, place);
  nearest.consider(later.cluster, later.distance);
  return nearest;
}

template <class Update>
void merge_by_neighbour_chain(Agglomeration& state, Update update, Progress& progress) {
  // Rounding must not break that rule, or a cluster could enter the chain twice.
  const auto bounded = [&](const Triangle& t) { return std::max(update(t), std::min(t.from_a, t.from_b)); };
  const int joined_before = length(state.joins);
  Ints chain;
  while (length(state.open) > 1) {
    if (chain.empty()) chain.push_back(state.open.front());
    const int tip = chain.back(), previous = length(chain) > 1 ? chain[length(chain) - 2] : -1;
    const Neighbour nearest = nearest_to(state, tip, previous);
    if (nearest.cluster != previous) {
      chain.push_back(nearest.cluster);
      continue;
    }
    state.merge(std::min(tip, previous), std::max(tip, previous), bounded, [](int, double) {});
    chain.resize(chain.size() - 2);
    progress.advance();
  }
  std::stable_sort(state.joins.begin() + joined_before, state.joins.end(),
                   [](const Join& a, const Join& b) { return a.height < b.height; });
}

}  // namespace cohortree
