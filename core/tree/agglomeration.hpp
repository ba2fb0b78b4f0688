#pragma once

#include <algorithm>
#include <array>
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
    const int place_a = place_of(a), place_b = place_of(b);
    // Walking down a column misses the cache at every step. Fetching a batch in a loop that does nothing else
    // lets those misses overlap.
    const auto revise = [&](int begin, int end, auto to_a, auto to_b) {
      constexpr int kBatch = 256;
      std::array<double, kBatch> from_a, from_b;
      for (; begin < end; begin += kBatch) {
        const int* others = &open[begin];
        const int count = std::min(kBatch, end - begin);
        for (int i = 0; i < count; ++i) from_a[i] = *to_a(others[i]), from_b[i] = *to_b(others[i]);
        for (int i = 0; i < count; ++i) {
          const int k = others[i];
          updated(k, *to_a(k) = update(Triangle{between, from_a[i], from_b[i], size_a, size_b, sizes_[k]}));
        }
      }
    };
    const auto column = [this](int cluster) {
      return [this, cluster](int k) { return distances.after(k) + cluster; };
    };
    const auto row = [this](int cluster) {
      return [start = distances.after(cluster)](int k) { return start + k; };
    };
    revise(0, place_a, column(a), column(b));
    revise(place_a + 1, place_b, row(a), column(b));
    revise(place_b + 1, length(open), row(a), row(b));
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
