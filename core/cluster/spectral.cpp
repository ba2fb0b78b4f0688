// The diffused matrix is never formed: its product with a vector is ten passes over the sparse graph.

#include "core/cluster/spectral.hpp"

#include "core/base/registry.hpp"
#include "core/cluster/em.hpp"
#include "core/cluster/kmeans.hpp"
#include "core/cluster/labels.hpp"
#include "core/embed/neighbours.hpp"
#include "core/linalg/eigenpairs.hpp"
#include "core/linalg/vectors.hpp"

namespace cohortree {
namespace {

constexpr int kScaleNeighbour = 3, kOverlapNeighbours = 7, kGraphNeighbours = 10, kDiffusionSteps = 4;

// The distance to the third neighbour; for a sample with three copies or more, to the nearest that differs.
double local_scale(const Distances& distances, const Sparse& neighbours, int sample) {
  double scale =
      neighbours
          .values[std::min(neighbours.start[sample] + kScaleNeighbour, neighbours.start[sample + 1]) - 1];
  if (scale > 0) return scale;
  scale = kInfinity;
  for (int other = 0; other < distances.samples(); ++other)
    if (distances(sample, other) > 0) scale = std::min(scale, distances(sample, other));
  return scale;
}

[[gnu::noinline]] void scale_row(const double* row, const Doubles& inverse_scales, int i, double* squares) {
  for (int j = i + 1; j < length(inverse_scales); ++j)
    squares[j] = (row[j] * inverse_scales[i]) * (row[j] * inverse_scales[j]);
}

// Each column keeps its diagonal and its ten largest affinities, and then each row sums to 1.
Sparse transition_matrix(const Distances& distances, const Sparse& neighbours) {
  const int n = distances.samples();
  Doubles inverse_scales(n);
  for (int i = 0; i < n; ++i) inverse_scales[i] = 1 / local_scale(distances, neighbours, i);
  SharedNeighbours shared(neighbours);
  NeighbourSearch search(n, kGraphNeighbours);
  Doubles exponents(n);
  for (int i = 0; i < n; ++i) {
    scale_row(distances.after(i), inverse_scales, i, exponents.data());
    const Tally& counts = shared.of(i);
    for (const int j : counts.touched())
      if (j > i) exponents[j] /= counts[j] + 1;
    search.offer_later(i, exponents.data());
  }
  const Sparse strongest = search.finish();
  Sparse columns;
  for (int j = 0; j < n; ++j) {
    columns.add(j, 1);
    for (const int entry : strongest.entries(j))
      columns.add(strongest.columns[entry], std::exp(-strongest.values[entry]));
    columns.end_row();
  }
  Sparse rows = transposed(columns);
  const Doubles sums = row_sums(rows);
  for (int i = 0; i < n; ++i)
    for (const int entry : rows.entries(i)) rows.values[entry] /= sums[i];
  return rows;
}

// Q after four rounds of Q ← A Q Aᵀ + I, from the symmetric part of A.
class Diffusion {
 public:
  explicit Diffusion(Sparse transitions)
      : forward_(std::move(transitions)),
        backward_(transposed(forward_)),
        both_(symmetrised(forward_, [](double a, double b) { return (a + b) / 2; })),
        stages_(kDiffusionSteps + 1, Doubles(forward_.size())) {}

  // Links at rounding level join nothing.
  std::vector<Ints> parts() const {
    return connected_parts(filtered(both_, [](int, int, double weight) { return weight > 1e-14; }));
  }

  void apply(const Doubles& x, double* product) {
    const int n = length(x);
    stages_[0] = x;
    for (int step = 0; step < kDiffusionSteps; ++step)
      multiply(backward_, stages_[step].data(), stages_[step + 1].data());
    multiply(both_, stages_.back().data(), product);
    for (int step = kDiffusionSteps - 1; step >= 0; --step) {
      multiply(forward_, product, stages_.back().data());
      for (int i = 0; i < n; ++i) product[i] = stages_.back()[i] + stages_[step][i];
    }
  }

 private:
  Sparse forward_, backward_, both_;
  std::vector<Doubles> stages_;
};

// Each separate part of the graph has eigenvalue 1, with a known vector. Only the others are searched for.
Eigenpairs normalised_eigenpairs(Diffusion diffusion, int n, int count) {
  Doubles scaled(n, 1), roots(n);
  diffusion.apply(scaled, roots.data());
  for (double& root : roots) root = std::sqrt(root);
  const std::vector<Ints> parts = diffusion.parts();
  const int known = std::min(count, length(parts));
  Eigenpairs pairs{Doubles(count, 1), Matrix::Zero(count, n)};
  for (int part = 0; part < known; ++part) {
    for (const int i : parts[part]) pairs.vectors(part, i) = roots[i];
    pairs.vectors.row(part).normalize();
  }
  if (known == count) return pairs;

  const auto multiply = [&](const double* x, double* product) {
    for (int i = 0; i < n; ++i) scaled[i] = x[i] / roots[i];
    diffusion.apply(scaled, product);
    for (int i = 0; i < n; ++i) product[i] /= roots[i];
    // Sends the known eigenvalues to −1, below all others.
    for (int part = 0; part < known; ++part)
      add_scaled(product, -2 * dot(x, &pairs.vectors(part, 0), n), &pairs.vectors(part, 0), n);
  };
  const Eigenpairs found = leading_eigenpairs(n, multiply, count - known, 1e-8);
  std::ranges::copy(found.values, pairs.values.begin() + known);
  pairs.vectors.bottomRows(count - known) = found.vectors;
  pairs.converged = found.converged;
  return pairs;
}

}  // namespace

Spectral::Spectral(const Distances& distances, int max_k) {
  const int n = distances.samples();
  require(n >= 2, "Spectral clustering needs at least two samples.");
  const Sparse neighbours = nearest_neighbours(distances, kOverlapNeighbours);
  const Eigenpairs pairs =
      normalised_eigenpairs(Diffusion(transition_matrix(distances, neighbours)), n, std::min(max_k, n));
  require(pairs.converged, "The eigenvectors for spectral clustering could not be found.");
  eigenvalues_ = pairs.values;
  eigenvectors_ = pairs.vectors.transpose();
  // Only their order tells copies of a sample apart in the graph, so they all follow the first.
  for (int i = 0; i < n; ++i) {
    const int nearest = neighbours.start[i];
    if (neighbours.values[nearest] == 0 && neighbours.columns[nearest] < i)
      eigenvectors_.row(i) = eigenvectors_.row(neighbours.columns[nearest]);
  }
}

Ints Spectral::fit(int k, Random& random) const {
  require_cluster_count(k, eigenvectors_.rows());
  require(k <= eigenvectors_.cols(), "Spectral clustering was prepared for fewer clusters.");
  Matrix directions = eigenvectors_.leftCols(k);
  for (int i = 0; i < directions.rows(); ++i) directions.row(i).normalize();
  Ints start = Kmeans(directions).fit(k, {.starts = 10, .max_iterations = 10}, random).labels;
  if (start.empty()) return start;
  EmFit mixture =
      run_em(CentredPoints(directions), find_method(covariance_models(), "VVI", "covariance model"), start, k,
             {.prior = false, .tolerance = 0, .max_iterations = 5, .least_variance = 1e-10});
  // Where EM loses a cluster, the k-means partition stands.
  return !mixture.labels.empty() && std::ranges::max(mixture.labels) == k - 1 ? mixture.labels : start;
}

}  // namespace cohortree
