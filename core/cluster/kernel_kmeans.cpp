#include "core/cluster/kernel_kmeans.hpp"

#include "core/base/registry.hpp"
#include "core/cluster/labels.hpp"
#include "core/cluster/seeding.hpp"
#include "core/kernels/scaling.hpp"
#include "core/linalg/centring.hpp"
#include "core/linalg/eigenpairs.hpp"
#include "core/linalg/gram.hpp"
#include "core/linalg/vectors.hpp"

namespace cohortree {
namespace {

// The global variant runs k-means once for each sample and cluster, which takes cubic time.
constexpr int kMostForGlobal = 2000;

struct NamedVariant {
  std::string_view name;
  KernelVariant variant;
};
constexpr NamedVariant kVariants[] = {{"spectral", KernelVariant::kSpectral},
                                      {"qr", KernelVariant::kPivoted},
                                      {"qr-refined", KernelVariant::kPivotedRefined},
                                      {"kernelised", KernelVariant::kKernelised},
                                      {"global", KernelVariant::kGlobal}};

// One row a sample. Eigenvectors beyond the kernel's rank are arbitrary, and are left out.
Matrix informative_eigenvectors(const Matrix& kernel, int count) {
  Eigenpairs pairs = leading_eigenpairs(kernel, count);
  require(pairs.converged, "The kernel's eigenvectors could not be found.");
  int rank = 1;
  while (rank < count && pairs.values[rank] > 1e-12 * pairs.values[0]) ++rank;
  // Projecting each row gives identical samples identical coordinates.
  Matrix vectors = row_products(kernel, pairs.vectors.topRows(rank));
  for (int c = 0; c < rank; ++c) vectors.col(c) /= pairs.values[c] > 0 ? pairs.values[c] : 1;
  return vectors;
}

// Pivoted QR picks one sample a column. Each sample joins the pivot that weighs most in it (Zha et al. 2001).
Ints pivoted_partition(Matrix residuals) {
  const int n = residuals.rows(), k = residuals.cols();
  Matrix weights(n, k);
  Ints pivots(k), labels(n);
  for (int c = 0; c < k; ++c) {
    residuals.rowwise().squaredNorm().maxCoeff(&pivots[c]);
    const Matrix axis = residuals.row(pivots[c]).normalized();
    for (int i = 0; i < n; ++i) {
      weights(i, c) = dot(&residuals(i, 0), axis.data(), k);
      add_scaled(&residuals(i, 0), -weights(i, c), axis.data(), k);
    }
  }
  const Matrix triangle = weights(pivots, Eigen::placeholders::all);
  for (int i = 0; i < n; ++i) {
    for (int c = k - 1; c >= 0; --c)
      add_scaled(&weights(i, 0), -(weights(i, c) /= triangle(c, c)), &triangle(c, 0), c);
    weights.row(i).cwiseAbs().maxCoeff(&labels[i]);
  }
  return labels;
}

// The best partition for each k from 1 on: each adds to the one before the sample that makes the best new
// cluster.
std::vector<KmeansFit> global_fits(const Matrix& kernel, int max_k) {
  const int n = kernel.rows();
  require(n <= kMostForGlobal, "Global kernel k-means takes at most 2,000 samples. Choose another variant.");
  std::vector<KmeansFit> fits(max_k);
  Ints labels(n);
  for (int k = 1; k <= max_k; ++k) {
    Lloyd lloyd(kernel_centres(kernel, k), k, false);
    Ints sizes(k);
    for (const int label : labels) ++sizes[label];
    for (int i = 0; i < (k == 1 ? 1 : n); ++i) {
      if (k > 1 && sizes[labels[i]] == 1) continue;
      const int own = std::exchange(labels[i], k - 1);
      lloyd.start(labels);
      lloyd.run_and_keep(KmeansOptions().max_iterations, fits[k - 1]);
      labels[i] = own;
    }
    labels = fits[k - 1].labels;
  }
  return fits;
}

// False if fewer than k samples differ.
bool seed_farthest_first(Seeding& seeding, int first, int k) {
  for (int c = 0; c < k; ++c) {
    const int seed = c == 0 ? first : seeding.farthest();
    if (seed < 0) return false;
    seeding.add(seed, c);
  }
  return true;
}

}  // namespace

Matrix linear_kernel(const Matrix& points) {
  require_complete(points);
  Matrix kernel = centred_gram(points);
  standardise_kernel(kernel);
  return kernel;
}

KernelKmeans::KernelKmeans(Matrix kernel, std::string_view variant, int max_k)
    : kernel_(std::move(kernel)),
      variant_(find_method(kVariants, variant, "variant of kernel k-means").variant),
      max_k_(std::min(max_k, kernel_.rows())) {
  require_complete(kernel_);
  require(kernel_.rows() == kernel_.cols(), "A kernel has one row and one column for each sample.");
  require_cluster_count(max_k_, kernel_.rows());
  if (variant_ == KernelVariant::kGlobal)
    global_ = global_fits(kernel_, max_k_);
  else if (variant_ != KernelVariant::kKernelised)
    eigenvectors_ = informative_eigenvectors(kernel_, max_k_);
}

KmeansFit KernelKmeans::fit(int k, const KmeansOptions& options, Random& random) const {
  require_cluster_count(k, kernel_.rows());
  require(k <= max_k_, "Kernel k-means was prepared for fewer clusters.");
  require_valid(options);
  Lloyd lloyd(kernel_centres(kernel_, k), k, false);
  Seeding seeding(lloyd.centres());
  if (!seed_farthest_first(seeding, 0, k)) return {};
  if (variant_ == KernelVariant::kGlobal) return global_[k - 1];

  KmeansFit best;
  if (variant_ == KernelVariant::kKernelised) {
    Ints firsts = sequence(kernel_.rows());
    random.shuffle(firsts);
    firsts.resize(std::min(options.starts, length(firsts)));
    for (const int first : firsts) {
      if (!seed_farthest_first(seeding, first, k)) return {};
      lloyd.start(seeding.labels());
      lloyd.run_and_keep(options.max_iterations, best);
    }
    return best;
  }

  const Matrix vectors = eigenvectors_.leftCols(std::min(k, eigenvectors_.cols()));
  const bool pivoted = variant_ != KernelVariant::kSpectral;
  require(!pivoted || vectors.cols() == k,
          "The QR variants of kernel k-means need at least as many dimensions as clusters.");
  best = pivoted ? KmeansFit{.labels = pivoted_partition(vectors), .converged = true}
                 : Kmeans(vectors).fit(k, options, random);
  if (best.labels.empty()) return best;
  lloyd.start(best.labels);
  if (variant_ == KernelVariant::kPivotedRefined) {
    lloyd.run_and_keep(options.max_iterations, best);
    return best;
  }
  KmeansFit measured = lloyd.result();
  measured.converged = best.converged;
  return measured;
}

}  // namespace cohortree
