#include "core/tree/tree.hpp"

#include <algorithm>
#include <utility>

#include "core/base/errors.hpp"

namespace cohortree {

Tree make_tree(Ints left, Ints right, Doubles height) {
  const int merges = length(left), n = merges + 1;
  require(length(right) == merges && length(height) == merges, "Each merge needs two sides and a height.");
  Tree tree{std::move(left), std::move(right), std::move(height), Ints(n), Ints(merges), Ints(merges)};
  std::vector<bool> used(n + merges);
  for (int m = 0; m < merges; ++m) {
    require(std::isfinite(tree.height[m]), "Every height in the tree must be a finite number.");
    for (const int child : {tree.left[m], tree.right[m]}) {
      require(child >= 0 && child < n + m && !used[child], "The merges do not form a tree.");
      used[child] = true;
      tree.size[m] += tree.size_of(child);
    }
  }
  const auto place = [&](int node, int position) {
    if (node < n)
      tree.order[position] = node;
    else
      tree.start[node - n] = position;
  };
  for (int m = merges - 1; m >= 0; --m) {
    place(tree.left[m], tree.start[m]);
    place(tree.right[m], tree.start[m] + tree.size_of(tree.left[m]));
  }
  return tree;
}

Tree tree_from_joins(const std::vector<Join>& joins) {
  const int merges = length(joins), n = merges + 1;
  Ints parent = sequence(n + merges), left(merges), right(merges);
  Doubles height(merges);
  const auto top = [&](int node) {
    while (parent[node] != node) node = parent[node] = parent[parent[node]];
    return node;
  };
  for (int m = 0; m < merges; ++m) {
    const int a = top(joins[m].a), b = top(joins[m].b);
    parent[a] = parent[b] = n + m;
    left[m] = std::min(a, b);
    right[m] = std::max(a, b);
    height[m] = joins[m].height;
  }
  return make_tree(std::move(left), std::move(right), std::move(height));
}

Ints cut_tree(const Tree& tree, int k) {
  const int n = tree.samples();
  require(k >= 1 && k <= n, "A tree can be cut into between one group and as many as it has samples.");
  Ints top = sequence(2 * n - 1);
  for (int m = n - k - 1; m >= 0; --m) top[tree.left[m]] = top[tree.right[m]] = top[n + m];
  Ints label_of_top(top.size(), -1), labels(n);
  for (int i = 0, next = 0; i < n; ++i) {
    if (label_of_top[top[i]] < 0) label_of_top[top[i]] = next++;
    labels[i] = label_of_top[top[i]];
  }
  return labels;
}

}  // namespace cohortree
