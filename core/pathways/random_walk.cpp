// With u = y / scale, where scale is √degree or degree, both normalisations become
//   u[i] = s[i] / scale[i] + (1 − restart) · mean of u over the neighbours of i,
// which needs no link weights. Gauss–Seidel sweeps from 0 only ever add positive terms, so the smallest
// entries, which decide the far end of a ranking, converge in relative terms too.
#include "core/pathways/random_walk.hpp"

#include <algorithm>

#include "core/base/errors.hpp"
#include "core/base/parallel.hpp"
#include "core/base/simd.hpp"

namespace cohortree {
namespace {

constexpr int kRegisters = kWalksAtOnce / 2;
constexpr double kTolerance = 1e-12;

struct alignas(64) NodeValues {
  Lanes lanes[kRegisters] = {};

  double get(int walk) const { return lanes[walk / 2][walk % 2]; }
  void set(int walk, double value) { lanes[walk / 2][walk % 2] = value; }
};

// Returns whether any entry still grew by more than its share `tolerance`.
bool sweep(const Network& network, const std::vector<NodeValues>& seeds, double onward, double tolerance,
           std::vector<NodeValues>& values) {
  LaneMask growing{};
  for (int node = 0; node < network.size(); ++node) {
    Lanes sums[kRegisters] = {};
    for (const int neighbour : network.neighbours(node))
      for (int r = 0; r < kRegisters; ++r) sums[r] += values[neighbour].lanes[r];
    const double factor = onward / std::max(network.degree(node), 1);
    for (int r = 0; r < kRegisters; ++r) {
      const Lanes updated = seeds[node].lanes[r] + factor * sums[r];
      growing |= updated * (1 - tolerance) > values[node].lanes[r];
      values[node].lanes[r] = updated;
    }
  }
  return (growing[0] | growing[1]) != 0;
}

}  // namespace

Matrix random_walks(const Network& network, Matrix seeds, const WalkOptions& options) {
  const int nodes = network.size();
  const bool symmetric = options.normalisation == "symmetric";
  require(symmetric || options.normalisation == "column", "A walk's normalisation is symmetric or column.");
  require(options.restart >= 0.01 && options.restart <= 1, "The restart probability must be from 0.01 to 1.");
  require(seeds.cols() == nodes, "A walk needs one seed weight for each node.");
  Doubles scale(nodes);
  for (int node = 0; node < nodes; ++node) {
    const double degree = std::max(network.degree(node), 1);
    scale[node] = symmetric ? std::sqrt(degree) : degree;
  }

  parallel_ranges(seeds.rows(), kWalksAtOnce, [&](int begin, int end) {
    std::vector<NodeValues> scaled(nodes);
    for (int node = 0; node < nodes; ++node)
      for (int row = begin; row < end; ++row) {
        require(seeds(row, node) >= 0, "A seed's weight cannot be negative or missing.");
        scaled[node].set(row - begin, seeds(row, node) / scale[node]);
      }
    std::vector<NodeValues> values = scaled;
    // What remains after a sweep is about its change divided by the restart probability.
    while (sweep(network, scaled, 1 - options.restart, kTolerance * options.restart, values)) continue;

    double totals[kWalksAtOnce] = {};
    for (int node = 0; node < nodes; ++node)
      for (int row = begin; row < end; ++row)
        totals[row - begin] += seeds(row, node) = values[node].get(row - begin) * scale[node];
    for (int row = begin; row < end; ++row)
      if (totals[row - begin] > 0) seeds.row(row) /= totals[row - begin];
  });
  return seeds;
}

}  // namespace cohortree
