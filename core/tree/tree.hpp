#pragma once

#include "core/base/numbers.hpp"

namespace cohortree {

// A binary tree over n samples. Nodes 0 … n − 1 are the samples, and node n + m is merge m.
// Children come before their parent, so the last merge is the root.
struct Tree {
  Ints left, right;
  Doubles height;
  // The samples from left to right.
  Ints order;
  // Merge m covers order[start[m]] … order[start[m] + size[m] − 1].
  Ints start, size;

  int samples() const { return length(order); }
  int size_of(int node) const { return node < samples() ? 1 : size[node - samples()]; }
};

// Checks that the merges form a tree, and adds the order and the extents.
Tree make_tree(Ints left, Ints right, Doubles height);

// Joins the cluster that holds sample `a` with the one that holds sample `b`.
struct Join {
  int a, b;
  double height;
};

// The tree of n − 1 joins, taken in the order given, with left and right as in R's `hclust`: a lone sample
// goes before a cluster, and otherwise the earlier of the two goes first.
Tree tree_from_joins(const std::vector<Join>& joins);

// Labels 0 … k − 1 after undoing the last k − 1 merges, numbered by first appearance like R's `cutree`.
Ints cut_tree(const Tree& tree, int k);

}  // namespace cohortree
