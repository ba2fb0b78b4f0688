#pragma once

#include <vector>

#include "core/base/errors.hpp"
#include "core/base/numbers.hpp"

namespace cohortree {

// The members of each set, ascending and without repeats: columns of a matrix, or nodes of a network.
using GeneSets = std::vector<Ints>;

inline void check_gene_sets(const GeneSets& sets, int genes) {
  for (const Ints& members : sets)
    for (int i = 0; i < length(members); ++i)
      require(members[i] < genes && members[i] > (i == 0 ? -1 : members[i - 1]),
              "A gene set must list genes that exist, in order and once each.");
}

}  // namespace cohortree
