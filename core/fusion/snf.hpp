#pragma once

// Similarity network fusion (Wang et al. 2014).

#include "core/base/matrix.hpp"
#include "core/distance/condensed.hpp"

namespace cohortree {

// The fused network: symmetric, with ½ on the diagonal. `weights` sum to 1, and `neighbours` is below the
// number of samples.
Matrix similarity_network(std::vector<Distances> layers, const Doubles& weights, int neighbours, int rounds);

// One column for each of the `count` lowest eigenvectors of the network's symmetric normalised Laplacian.
Matrix laplacian_eigenvectors(Matrix network, int count);

}  // namespace cohortree
