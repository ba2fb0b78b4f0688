#pragma once

#include "core/distance/condensed.hpp"
#include "core/tree/tree.hpp"

namespace cohortree {

// Divisive analysis: the tree of R's `as.hclust(diana(d))`. A height is the diameter of the cluster split.
Tree diana(const Distances& distances);

}  // namespace cohortree
