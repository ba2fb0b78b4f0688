#pragma once

#include "core/base/matrix.hpp"
#include "core/tree/tree.hpp"

namespace cohortree {

// Model-based agglomeration for Gaussians of any covariance (Fraley 1998), on centred points. Each merge adds
// least to the sum over clusters of n · ln(|W / n| + (tr W + α) / n), where W is the cluster's scatter and α
// the mean square of all coordinates. A height is what its merge added.
Tree agglomerate_gaussians(const Matrix& points);

}  // namespace cohortree
