#pragma once

#include <string_view>

#include "core/cluster/kmeans.hpp"

namespace cohortree {

// x xᵀ, centred and then scaled to a unit diagonal.
Matrix linear_kernel(const Matrix& points);

// One object, and its eigenvectors, serves every k up to `max_k`, from any thread.
class KernelKmeans {
 public:
  // `variant` is spectral, qr, qr-refined, kernelised or global.
  KernelKmeans(Matrix kernel, std::string_view variant, int max_k);

  // The sum of squares is measured in the kernel's feature space.
  KmeansFit fit(int k, const KmeansOptions& options, Random& random) const;
};

}  // namespace cohortree
