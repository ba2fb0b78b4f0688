#include "core/kernels/pathway_kernels.hpp"

#include "core/linalg/centring.hpp"
#include "core/linalg/gram.hpp"
#include "core/pathways/random_walk.hpp"

namespace cohortree {
namespace {

// The normal distribution's upper 2.5%.
constexpr double kExtreme = 1.959963984540054;
constexpr double kRestart = 0.7;

// A constant column gives zeros.
Matrix z_scores(const Matrix& genes) {
  Matrix scores = centred(genes);
  for (int j = 0; j < scores.cols(); ++j) {
    scores.col(j).normalize();
    scores.col(j) *= std::sqrt(scores.rows() - 1);
  }
  return scores;
}

Matrix weighted_gram(const Matrix& values, const Doubles& weights) {
  Matrix scaled = centred(values);
  for (int j = 0; j < scaled.cols(); ++j) scaled.col(j) *= std::sqrt(weights[j]);
  return gram(scaled);
}

}  // namespace

// Brandes 2001.
Doubles betweenness(const Network& network, bool endpoints) {
  const int n = network.size();
  Doubles totals(n);
  for (int source = 0; source < n; ++source) {
    Ints reached{source}, depth(n, -1);
    Doubles paths(n), through(n);
    depth[source] = 0;
    paths[source] = 1;
    for (int at = 0; at < length(reached); ++at) {
      const int node = reached[at];
      for (const int next : network.neighbours(node)) {
        if (depth[next] < 0) {
          depth[next] = depth[node] + 1;
          reached.push_back(next);
        }
        if (depth[next] == depth[node] + 1) paths[next] += paths[node];
      }
    }
    for (int at = length(reached) - 1; at > 0; --at) {
      const int node = reached[at];
      for (const int before : network.neighbours(node))
        if (depth[before] == depth[node] - 1)
          through[before] += paths[before] / paths[node] * (1 + through[node]);
      // Each pair is met from both ends.
      totals[node] += through[node] / 2;
    }
    if (endpoints) totals[source] += length(reached) - 1;
  }
  return totals;
}

Matrix betweenness_kernel(const Pathway& pathway, const Matrix& genes) {
  return weighted_gram(genes, pathway.betweenness);
}

Matrix laplacian_kernel(const Pathway& pathway, const Matrix& genes) {
  const Matrix all = z_scores(genes);
  Ints measured = sequence(all.cols());
  std::erase_if(measured, [&](int j) { return all.col(j).isZero(0); });
  const Network network = pathway.network.induced(measured);
  if (network.link_count() == 0) return {};
  const Matrix scores = all(Eigen::placeholders::all, measured);
  Matrix smoothed = Matrix::Zero(scores.rows(), scores.cols());
  for (int j = 0; j < network.size(); ++j) {
    if (network.degree(j) > 0) smoothed.col(j) = scores.col(j);
    for (const int other : network.neighbours(j))
      smoothed.col(j) -= scores.col(other) / std::sqrt(network.degree(j) * network.degree(other));
  }
  const Matrix products = row_products(scores, smoothed);
  return (products + products.transpose()) / 2;
}

Matrix walk_kernel(const Pathway& pathway, const Matrix& genes, double sign, std::string_view seeds) {
  Matrix weights = sign * z_scores(genes);
  const double threshold = seeds == "all" ? 0 : kExtreme;
  const bool equal = seeds == "equal";
  int seeded = 0;
  for (int i = 0; i < weights.rows(); ++i) {
    for (double& weight : weights.row(i)) weight = weight <= threshold ? 0 : equal ? 1 : weight;
    seeded += !weights.row(i).isZero(0);
  }
  if (seeded < 2) return {};
  return weighted_gram(random_walks(pathway.network, std::move(weights), {.restart = kRestart}),
                       pathway.betweenness);
}

}  // namespace cohortree
