#pragma once

#include <string>

#include "core/tree/tree.hpp"

namespace cohortree {

// A merge with enough samples on both sides to be tested.
struct Split {
  // Such as 4vs5: merge number `rank` from the root has the clusters 2 · rank and 2 · rank + 1.
  std::string name;
  int rank = 0, merge = 0;
  double height = 0;
  // The left side is n_left samples from position `start` of the tree's order; the right side follows.
  int start = 0, n_left = 0, n_right = 0;

  int boundary() const { return start + n_left; }
  int end() const { return boundary() + n_right; }
};

struct Sides {
  Ints left, right;
};

int default_min_size(int samples);

// From the root down, so a split comes before those that it holds.
std::vector<Split> valid_splits(const Tree& tree, int min_size);

Sides sides_of(const Split& split, const Ints& order);

}  // namespace cohortree
