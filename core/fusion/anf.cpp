#include "core/fusion/anf.hpp"

#include "core/base/parallel.hpp"
#include "core/linalg/dominant_eigenvectors.hpp"
#include "core/linalg/vectors.hpp"

namespace cohortree {

AffinityNetwork::AffinityNetwork(std::vector<Distances> layers, const Doubles& weights, int neighbours) {
  // A sample is its own nearest neighbour.
  for (Distances& layer : layers)
    graphs_.emplace_back(local_affinity(std::move(layer), neighbours), neighbours + 1);
  Matrix outward = shares_of_others(weights);
  for (int v = 0; v < length(weights); ++v) outward.row(v) *= weights[v];
  shares_ = (outward + outward.transpose()) / 2;
}

Matrix AffinityNetwork::transitions() const {
  const int n = graphs_[0].samples();
  Matrix fused = Matrix::Zero(n, n);
  parallel_for(n, [&](int i) {
    for (int u = 0; u < length(graphs_); ++u)
      for (const Graph::Link& first : graphs_[u].links(i))
        for (int v = 0; v < length(graphs_); ++v)
          if (const double share = shares_(u, v) * first.weight; share > 0)
            for (const Graph::Link& second : graphs_[v].links(first.to))
              fused(i, second.to) += share * second.weight;
  });
  return fused;
}

void AffinityNetwork::multiply(Matrix& vectors) const {
  constexpr int kStrip = Graph::kStrip;
  const int n = vectors.cols(), layers = length(graphs_);
  Matrix strip(n, kStrip), mixed(n, kStrip), stepped(layers, n * kStrip);
  for (int first = 0; first < vectors.rows(); first += kStrip) {
    const int width = std::min(kStrip, vectors.rows() - first);
    strip.setZero();
    strip.leftCols(width) = vectors.middleRows(first, width).transpose();
    for (int v = 0; v < layers; ++v)
      for (int i = 0; i < n; ++i) graphs_[v].multiply_row(i, strip.data(), &stepped(v, i * kStrip));
    strip.setZero();
    for (int u = 0; u < layers; ++u) {
      mixed.setZero();
      for (int v = 0; v < layers; ++v)
        if (shares_(u, v) > 0) add_scaled(mixed.data(), shares_(u, v), &stepped(v, 0), n * kStrip);
      for (int i = 0; i < n; ++i) {
        double product[kStrip];
        graphs_[u].multiply_row(i, mixed.data(), product);
        add_scaled(&strip(i, 0), 1, product, kStrip);
      }
    }
    vectors.middleRows(first, width) = strip.leftCols(width).transpose();
  }
}

Matrix AffinityNetwork::eigenvectors(int count) const {
  const auto product = [this](Matrix& vectors) { multiply(vectors); };
  return dominant_eigenvectors(graphs_[0].samples(), product, count, Graph::kStrip).transpose();
}

}  // namespace cohortree
