#pragma once

#include "core/distance/condensed.hpp"
#include "core/subgroups/splits.hpp"

namespace cohortree {

// How strongly one layer supports each split. Both are missing for a side of one sample.
struct Support {
  // The share of a side's samples that lie nearer its centre than the other side's, each being left out of
  // its own side's centre; the mean of both sides. ½ is chance.
  Doubles placed;
  // The share of the split's sum of squares that lies between its sides.
  Doubles explained;
};

// Centres follow from the distances alone. It takes time in proportion to the pairs of samples.
Support layer_support(const Distances& distances, const Ints& order, const std::vector<Split>& splits);

}  // namespace cohortree
