#pragma once

#include <string_view>

#include "core/distance/condensed.hpp"
#include "core/tree/tree.hpp"

namespace cohortree {

// The tree of R's `hclust` for ward.D2, ward.D, complete, average, mcquitty, single, median and centroid,
// or the divisive tree for diana. The distances are used up as working space.
Tree grow_tree(Distances distances, std::string_view linkage);

// Merging the closest pair breaks ties as R does and is the faster way on real data, but it can be cubic.
// Once its repeated searches have read `search_budget` distances, the nearest-neighbour chain finishes the
// tree in O(n²). Median and centroid linkage allow no chain, and ignore the budget.
Tree grow_tree(Distances distances, std::string_view linkage, std::int64_t search_budget);

}  // namespace cohortree
