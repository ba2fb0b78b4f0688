#pragma once

#include <string_view>

#include "core/cluster/kmeans.hpp"

namespace cohortree {

// x xᵀ, centred and then scaled to a unit diagonal.
Matrix linear_kernel(const Matrix& points);

enum class KernelVariant { kSpectral, kPivoted, kPivotedRefined, kKernelised, kGlobal };

// One object, and its eigenvectors, serves every k up to `max_k`, from any thread.
class KernelKmeans {
 public:
  // `variant` is spectral, qr, qr-refined, kernelised or global.
  KernelKmeans(Matrix kernel, std::string_view variant, int max_k);

  // The sum of squares is measured in the kernel's feature space.
  // The two qr variants throw when the kernel's rank is below k.
  KmeansFit fit(int k, const KmeansOptions& options, Random& random) const;

 private:
  Matrix kernel_;
  KernelVariant variant_;
  int max_k_;
  // What the variant shares between values of k, if anything.
  Matrix eigenvectors_;
  std::vector<KmeansFit> global_;
};

}  // namespace cohortree
