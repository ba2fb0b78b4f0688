#pragma once

#include "core/distance/condensed.hpp"
#include "core/pathways/gene_sets.hpp"

namespace cohortree {

// The branches of the average-linkage tree that have `min_size` genes and a tight core, and stand clear of
// the branch that they join. Distances run from 0 to 1. No gene is in two branches, and many are in none.
GeneSets distinct_branches(const Distances& distances, int min_size);

}  // namespace cohortree
