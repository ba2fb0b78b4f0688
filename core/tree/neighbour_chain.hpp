#pragma once

// The nearest-neighbour chain: O(n²) on any input, for linkages in which a merged cluster is never nearer to
// a third than the nearer of its halves was.

#include "core/tree/closest_pair.hpp"

namespace cohortree {

template <class Update>
void merge_by_neighbour_chain(Agglomeration& state, Update update, Progress& progress) {
  // Rounding must not break that rule, or a cluster could enter the chain twice.
  const auto bounded = [&](const Triangle& t) { return std::max(update(t), std::min(t.from_a, t.from_b)); };
  const int joined_before = length(state.joins);
  Ints chain;
  while (length(state.open) > 1) {
    if (chain.empty()) chain.push_back(state.open.front());
    const int tip = chain.back(), previous = length(chain) > 1 ? chain[length(chain) - 2] : -1;
    Neighbour nearest;
    if (previous >= 0) nearest.consider(previous, state.distances(tip, previous));
    for (const int k : state.open)
      if (k != tip) nearest.consider(k, state.distances(tip, k));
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
