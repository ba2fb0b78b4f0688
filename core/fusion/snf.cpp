#include "core/fusion/snf.hpp"

#include "core/base/errors.hpp"
#include "core/base/parallel.hpp"
#include "core/base/progress.hpp"
#include "core/fusion/graph.hpp"
#include "core/kernels/scaling.hpp"
#include "core/linalg/eigenpairs.hpp"
#include "core/linalg/vectors.hpp"

namespace cohortree {
namespace {

// A network is held as its pairs alone, since normalising always leaves this on the diagonal.
constexpr double kSelf = 0.5;
constexpr int kStrip = Graph::kStrip;

// Scales each row's pairs to sum to ½, and takes the mean with the transpose.
void normalise(Distances& network) {
  const int n = network.samples();
  Doubles scales(n);
  for (int i = 0; i < n; ++i) {
    const double* row = network.after(i) + i + 1;
    const int count = n - i - 1;
    add_scaled(scales.data() + i + 1, 1, row, count);
    const double sum = scales[i] + sum_of_terms(row, row, count, [](auto x, auto) { return x; });
    scales[i] = sum > 0 ? 0.25 / sum : 0;
  }
  for (int i = 0; i < n; ++i) {
    double* row = network.after(i);
    const double own = scales[i];
    for (int j = i + 1; j < n; ++j) row[j] *= own + scales[j];
  }
}

// Network v becomes Σ shares(v, u) × network u, for each row v of `shares`.
void mix(std::vector<Distances>& networks, const Matrix& shares) {
  constexpr int kChunk = 256;
  parallel_ranges(length(networks[0].values()), 64 * kChunk, [&](int begin, int end) {
    Matrix mixed(shares.rows(), kChunk);
    for (int first = begin; first < end; first += kChunk) {
      const int count = std::min(kChunk, end - first);
      mixed.setZero();
      for (int v = 0; v < shares.rows(); ++v)
        for (int u = 0; u < shares.cols(); ++u)
          if (shares(v, u) > 0) add_scaled(&mixed(v, 0), shares(v, u), &networks[u].values()[first], count);
      for (int v = 0; v < shares.rows(); ++v) std::copy_n(&mixed(v, 0), count, &networks[v].values()[first]);
    }
  });
}

// Columns `first` onwards of the whole symmetric matrix, with zeros past its edge.
void unpack_strip(const Distances& network, int first, double* strip) {
  const int n = network.samples(), width = std::min(kStrip, n - first);
  if (width < kStrip) std::fill_n(strip, n * kStrip, 0.0);
  for (int i = 0; i < first; ++i) std::copy_n(network.after(i) + first, width, strip + i * kStrip);
  for (int i = first; i < first + width; ++i)
    for (int c = 0; c < width; ++c) strip[i * kStrip + c] = i == first + c ? kSelf : network(i, first + c);
  const double* columns[kStrip];
  for (int c = 0; c < width; ++c) columns[c] = network.after(first + c);
  for (int i = first + width; i < n; ++i)
    for (int c = 0; c < kStrip; ++c) strip[i * kStrip + c] = columns[c][i];
}

// Replaces P by S P Sᵀ, one strip at a time so that the rows which S gathers stay in the cache.
// Each row of `halfway` is a strip of P Sᵀ.
void diffuse(Distances& network, const Graph& graph, Matrix& halfway) {
  const int n = network.samples();
  parallel_ranges(halfway.rows(), 4, [&](int begin, int end) {
    Doubles strip(n * kStrip);
    double product[kStrip];
    for (int first = begin * kStrip; first < end * kStrip; first += kStrip) {
      unpack_strip(network, first, strip.data());
      for (int i = 0; i < n; ++i) {
        graph.multiply_row(i, strip.data(), product);
        double* column = &halfway(i / kStrip, first * kStrip + i % kStrip);
        for (int c = 0; c < kStrip; ++c) column[c * kStrip] = product[c];
      }
    }
  });
  parallel_for(halfway.rows(), [&](int strip) {
    const int first = strip * kStrip, end = std::min(n, first + kStrip);
    double product[kStrip];
    for (int i = 0; i < first; ++i) {
      graph.multiply_row(i, &halfway(strip, 0), product);
      std::copy_n(product, end - first, network.after(i) + first);
    }
    for (int i = first; i < end - 1; ++i) {
      graph.multiply_row(i, &halfway(strip, 0), product);
      std::copy(product + i + 1 - first, product + end - first, network.after(i) + i + 1);
    }
  });
}

}  // namespace

Matrix similarity_network(std::vector<Distances> layers, const Doubles& weights, int neighbours, int rounds) {
  const int n = layers[0].samples(), strips = (n + kStrip - 1) / kStrip;
  Progress progress(rounds);
  std::vector<Graph> graphs;
  for (Distances& layer : layers) {
    Affinity affinity{local_affinity(std::move(layer), neighbours).pairs, Doubles(n, kSelf)};
    normalise(affinity.pairs);
    graphs.emplace_back(affinity, neighbours);
    layer = std::move(affinity.pairs);
  }
  // A lone layer has nothing to be fused with, and diffusing it would only blur it.
  if (length(layers) > 1) {
    Matrix halfway = Matrix::Zero(strips, strips * kStrip * kStrip);
    const Matrix shares = shares_of_others(weights);
    for (int round = 0; round < rounds; ++round) {
      mix(layers, shares);
      for (int v = 0; v < length(layers); ++v) {
        diffuse(layers[v], graphs[v], halfway);
        normalise(layers[v]);
      }
      progress.advance();
    }
    mix(layers, Eigen::Map<const Matrix>(weights.data(), 1, length(weights)));
    layers.resize(1);
  }
  normalise(layers[0]);
  Matrix network = map_distances(layers[0], std::identity());
  network.diagonal().setConstant(kSelf);
  return network;
}

Matrix laplacian_eigenvectors(Matrix network, int count) {
  const Vector scales = network.rowwise().sum().cwiseSqrt().cwiseInverse();
  for (int i = 0; i < network.rows(); ++i)
    for (int j = 0; j < network.rows(); ++j) network(i, j) *= scales[i] * scales[j];
  const Eigenpairs pairs = leading_eigenpairs(network, count);
  require(pairs.converged, "The fused network has no clear leading directions.");
  return pairs.vectors.transpose();
}

}  // namespace cohortree
