#pragma once

#include <algorithm>
#include <utility>

#include "core/distance/condensed.hpp"
#include "core/tree/tree.hpp"

namespace cohortree {

// What a Lance–Williams update knows when clusters a and b merge: their distance and sizes, and their
// distances to a third cluster of size `other`.
struct Triangle {
  double between, from_a, from_b, size_a, size_b, other;
};

// The clusters not yet merged and the distances among them. A cluster goes by its first sample.
class Agglomeration {
 public:
  explicit Agglomeration(Distances start)
      : distances(std::move(start)), open(sequence(distances.samples())), sizes_(distances.samples(), 1) {}

  // Where `cluster` stands in `open`.
  int place_of(int cluster) const {
    return static_cast<int>(std::ranges::lower_bound(open, cluster) - open.begin());
  }

  // Merges b into a, where a < b, and calls updated(k, distance) for every other cluster k in ascending
  // order.
  template <class Update, class Updated>
  [[gnu::noinline]] void merge(int a, int b, Update update, Updated updated) {
    const double between = distances.after(a)[b], size_a = sizes_[a], size_b = sizes_[b];
    const auto revise = [&](int k, double& from_a, double from_b) {
      from_a = update(Triangle{between, from_a, from_b, size_a, size_b, sizes_[k]});
      updated(k, from_a);
    };
    const int place_a = place_of(a), place_b = place_of(b);
    double *after_a = distances.after(a), *after_b = distances.after(b);
    for (const int k : std::span(open).first(place_a))
      revise(k, distances.after(k)[a], distances.after(k)[b]);
    for (const int k : std::span(open).first(place_b).subspan(place_a + 1))
      revise(k, after_a[k], distances.after(k)[b]);
    for (const int k : std::span(open).subspan(place_b + 1)) revise(k, after_a[k], after_b[k]);
    sizes_[a] += size_b;
    open.erase(open.begin() + place_b);
    joins.push_back({a, b, between});
  }

  Distances distances;
  // Ascending.
  Ints open;
  std::vector<Join> joins;

 private:
  Doubles sizes_;
};

}  // namespace cohortree
