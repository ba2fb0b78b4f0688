#pragma once

#include "core/base/numbers.hpp"
#include "core/base/simd.hpp"

namespace cohortree {

// The repulsion between all points of a plane in t-SNE, by Barnes and Hut's approximation.
// With q = 1 / (1 + d²) for each pair, a point's force is the sum of q² times its offset from the others.
class Repulsion {
 public:
  Repulsion(int samples, double theta);

  // Writes each point's force, and returns the sum of q over all ordered pairs.
  double find(const std::vector<Lanes>& points, std::vector<Lanes>& forces);

 private:
  struct Member {
    Lanes at;
    int sample;
  };

  // Cells are stored parents first, so that a walk needs no stack.
  struct Cell {
    Lanes low, high, centre;
    // From farther than the root of this, the cell acts as one mass.
    double reach_squared;
    // Its members, and the first cell that is not inside it.
    int begin, end, after;
  };

  // The masses that act on one leaf, a coordinate an array.
  struct Sources {
    Doubles x, y, mass;
  };

  void build(int begin, int end);
  int gather(const Cell& leaf, Sources& sources) const;
  double push_members(const Cell& leaf, Sources& sources, std::vector<Lanes>& forces) const;

  double theta_;
  // Kept from call to call, when they are already nearly in order.
  std::vector<Member> members_;
  std::vector<Cell> cells_;
  Ints leaves_;
};

}  // namespace cohortree
