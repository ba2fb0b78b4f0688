#pragma once

#include "core/distance/condensed.hpp"
#include "core/subgroups/splits.hpp"
#include "core/subgroups/test_result.hpp"

namespace cohortree {

// Sends new samples down the tree, at each merge to the side with the nearer centroid, and returns those that
// reach each side of each split, numbered from 0. `distances` covers the tree's samples and then the new
// ones. Centroids follow from the distances alone, so the rule serves any distance and several layers.
std::vector<Sides> send_down_tree(const Tree& tree, const std::vector<Split>& splits,
                                  const Distances& distances);

// One outcome at one split of one cohort.
struct Contrast {
  Outcome outcome;
  Sides sides;
  TestResult result;
};

// Whether the effects have the same sign; for many categories, whether the differences in their shares
// point the same way.
bool same_direction(const Contrast& first, const Contrast& second);

}  // namespace cohortree
