#pragma once

#include <string>

#include "core/base/matrix.hpp"
#include "core/pathways/network.hpp"

namespace cohortree {

struct WalkOptions {
  // The chance of returning to the seeds at each step. Raising it keeps the walk near them, and is quicker.
  double restart = 0.75;
  // "symmetric" for M = D^(−½) A D^(−½), or "column" for M = A D⁻¹.
  std::string normalisation = "symmetric";
};

// The walks that share one pass over the links. A multiple of this many rows wastes nothing.
inline constexpr int kWalksAtOnce = 16;

// Random walks with restart. Each row of `seeds` holds weights s ≥ 0, one for each node, and is replaced by
// the solution of (I − (1 − restart) M) y = restart · s, scaled to sum 1. A row without seeds stays 0.
// Every entry has about twelve correct digits however small it is, and is 0 only if no seed reaches it.
Matrix random_walks(const Network& network, Matrix seeds, const WalkOptions& options);

}  // namespace cohortree
