#include "core/subgroups/splits.hpp"

#include <algorithm>

namespace cohortree {

int default_min_size(int samples) { return std::max(5, static_cast<int>(std::ceil(0.05 * (samples - 1)))); }

std::vector<Split> valid_splits(const Tree& tree, int min_size) {
  std::vector<Split> splits;
  for (int rank = 1; rank < tree.samples(); ++rank) {
    const int merge = tree.samples() - 1 - rank;
    const int n_left = tree.size_of(tree.left[merge]), n_right = tree.size_of(tree.right[merge]);
    if (std::min(n_left, n_right) < min_size) continue;
    splits.push_back({std::to_string(2 * rank) + "vs" + std::to_string(2 * rank + 1), rank, merge,
                      tree.height[merge], tree.start[merge], n_left, n_right});
  }
  return splits;
}

Sides sides_of(const Split& split, const Ints& order) {
  return {Ints(order.begin() + split.start, order.begin() + split.boundary()),
          Ints(order.begin() + split.boundary(), order.begin() + split.end())};
}

}  // namespace cohortree
