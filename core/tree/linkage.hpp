#pragma once

#include <string_view>

#include "core/distance/condensed.hpp"
#include "core/tree/tree.hpp"

namespace cohortree {

// The tree of R's `hclust` for ward.D2, ward.D, complete, average, mcquitty, single, median and centroid,
// or the divisive tree for diana. The distances are used up as working space.
Tree grow_tree(Distances distances, std::string_view linkage);

}  // namespace cohortree
