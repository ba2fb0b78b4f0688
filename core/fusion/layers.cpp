#include "core/fusion/layers.hpp"

#include "core/base/errors.hpp"
#include "core/distance/distance.hpp"
#include "core/kernels/kernels.hpp"
#include "core/kernels/scaling.hpp"
#include "core/linalg/centring.hpp"
#include "core/linalg/vectors.hpp"
#include "core/prepare/columns.hpp"
#include "core/prepare/impute.hpp"

namespace cohortree {
namespace {

using Eigen::placeholders::all;

constexpr const char* kAllAlike = "has the same values for every sample, so it cannot be integrated.";

void require_of(const LayerInput& layer, bool condition, const char* message) {
  if (!condition) throw std::invalid_argument("The layer \"" + layer.name + "\" " + message);
}

bool uses_pathways(const LayerInput& layer) {
  return layer.kernel == "bwk" || layer.kernel == "pik" || layer.kernel == "pamogk";
}

void check_given(const LayerInput& layer) {
  const Matrix& kernel = layer.values;
  require_of(layer, kernel.rows() == kernel.cols() && kernel.allFinite(),
             "must have a value for every pair of samples to serve as a kernel.");
  // Files are often rounded.
  const double slack = 1e-4 * kernel.cwiseAbs().maxCoeff();
  for (int i = 0; i < kernel.rows(); ++i) {
    for (int j = 0; j < i; ++j) {
      if (std::abs(kernel(i, j) - kernel(j, i)) > slack)
        throw SampleError("A kernel must be symmetric, and {0} with {1} differs from the reverse.", {j, i});
      if (kernel(i, i) + kernel(j, j) - 2 * kernel(i, j) < -4 * slack)
        throw SampleError(
            "In a kernel, samples are most similar to themselves, and {0} and {1} are not. Are these "
            "distances?",
            {j, i});
    }
  }
}

std::vector<Pathway> pathways_of(const LayerInput& layer, const KernelOptions& options) {
  const Network network(options.network);
  require(length(layer.node_columns) == network.size(), "Each node of the network needs a column.");
  check_gene_sets(layer.gene_sets, network.size());
  std::vector<Pathway> pathways;
  for (const Ints& nodes : layer.gene_sets) {
    Pathway& pathway =
        pathways.emplace_back(Pathway{network.induced(nodes), pick(layer.node_columns, nodes)});
    pathway.betweenness = betweenness(pathway.network, options.endpoints);
  }
  return pathways;
}

}  // namespace

Distances layer_distances(const LayerInput& layer) {
  if (layer.kernel != "given") return compute_distances(layer.values, layer.distance);
  check_given(layer);
  return kernel_distances((layer.values + layer.values.transpose()) / 2);
}

Layers::Layers(std::vector<LayerInput> inputs, const KernelOptions& options)
    : layers_(std::make_shared<std::vector<Layer>>()), width_(options.width), seeds_(options.seeds) {
  require(!inputs.empty() && inputs[0].values.rows() > 2,
          "Integration needs a layer with three samples or more.");
  for (LayerInput& input : inputs) {
    const auto is_binary = [](double value) { return value == 0 || value == 1 || is_missing(value); };
    require_of(input, input.kernel != "jaccard" || std::ranges::all_of(input.values.reshaped(), is_binary),
               "has values other than 0 and 1, which the Jaccard kernel cannot use.");
    Distances distances = layer_distances(input);
    require_of(input, std::ranges::max(distances.values()) > 0, kAllAlike);
    const bool has_gaps = input.values.hasNaN();
    std::vector<Pathway> pathways =
        uses_pathways(input) ? pathways_of(input, options) : std::vector<Pathway>();
    layers_->push_back({std::move(input), std::move(distances), has_gaps, std::move(pathways)});
  }
}

Doubles Layers::weights() const {
  Doubles weights;
  double total = 0;
  for (const Layer& layer : *layers_) total += weights.emplace_back(layer.input.weight);
  for (double& weight : weights) weight /= total;
  return weights;
}

int Layers::total_features() const {
  int total = 0;
  for (const Layer& layer : *layers_) total += layer.input.values.cols();
  return total;
}

int Layers::most_kernels() const {
  int total = 0;
  for (const Layer& layer : *layers_)
    total += std::max(1, length(layer.pathways) * (layer.input.kernel == "pamogk" ? 2 : 1));
  return total;
}

double Layers::bytes() const { return 4 * count() * square(samples()) + 8.0 * samples() * total_features(); }

Distances Layers::pooled_distances() const {
  Distances pooled(samples());
  const std::span<double> sums = pooled.values();
  std::ranges::fill(sums, 0.0);
  for (int v = 0; v < count(); ++v) {
    const std::span<const double> own = distances(v).values();
    const double scale = weights()[v] * length(own) / dot(own.data(), own.data(), length(own));
    for (int pair = 0; pair < length(own); ++pair) sums[pair] += scale * square(own[pair]);
  }
  for (double& sum : sums) sum = std::sqrt(sum);
  return pooled;
}

std::vector<Distances> Layers::distances_among(const Ints& rows) const {
  std::vector<Distances> among;
  among.reserve(count());
  for (const Layer& layer : *layers_) among.push_back(layer.distances.subset(rows));
  return among;
}

Matrix Layers::complete_rows(const Layer& layer, const Ints& rows) {
  Matrix values = layer.input.values(rows, all);
  if (layer.has_gaps) complete_with_medians(values);
  return values;
}

std::vector<Matrix> Layers::features_of(const Ints& rows) const {
  std::vector<Matrix> features;
  for (const Layer& layer : *layers_) {
    require_of(layer.input, layer.input.kernel != "given", "is a kernel, and this method needs features.");
    Matrix values = complete_rows(layer, rows);
    const Doubles variance = summarise_columns(values).variance;
    Ints varying = sequence(values.cols());
    std::erase_if(varying, [&](int j) { return variance[j] == 0; });
    require_of(layer.input, !varying.empty(), kAllAlike);
    features.push_back(length(varying) == values.cols() ? std::move(values) : Matrix(values(all, varying)));
  }
  return features;
}

Matrix Layers::plain_kernel(const Layer& layer, const Ints& rows) const {
  const LayerInput& input = layer.input;
  if (input.kernel == "gaussian") return gaussian_kernel(layer.distances.subset(rows), width_);
  if (input.kernel == "jaccard") return jaccard_kernel(complete_rows(layer, rows));
  require(input.kernel == "linear" || input.kernel == "given", "There is no such kernel.");
  if (input.kernel == "given" || (input.distance == "euclidean" && !layer.has_gaps))
    return distance_kernel(layer.distances.subset(rows));
  return centred_gram(complete_rows(layer, rows));
}

void Layers::for_each_kernel(int index, const Ints& rows, const KernelVisitor& visit) const {
  const Layer& layer = (*layers_)[index];
  bool found = false;
  const auto offer = [&](Matrix kernel, int gene_set, int direction) {
    if (kernel.size() == 0 || !standardise_kernel(kernel)) return;
    found = true;
    visit(std::move(kernel), {index, gene_set, direction});
  };
  if (!uses_pathways(layer.input)) {
    offer(plain_kernel(layer, rows), -1, 0);
    require_of(layer.input, found, kAllAlike);
    return;
  }
  const Matrix values = complete_rows(layer, rows);
  for (int s = 0; s < length(layer.pathways); ++s) {
    const Pathway& pathway = layer.pathways[s];
    if (pathway.network.link_count() == 0) continue;
    Matrix genes = Matrix::Zero(length(rows), pathway.network.size());
    for (int node = 0; node < genes.cols(); ++node)
      if (pathway.columns[node] != kUnmeasured) genes.col(node) = values.col(pathway.columns[node]);
    if (layer.input.kernel == "bwk")
      offer(betweenness_kernel(pathway, genes), s, 0);
    else if (layer.input.kernel == "pik")
      offer(laplacian_kernel(pathway, genes), s, 0);
    else
      for (const int direction : {1, -1}) offer(walk_kernel(pathway, genes, direction, seeds_), s, direction);
  }
  require_of(layer.input, found, "gives no pathway kernel: no gene set has linked genes that vary in it.");
}

}  // namespace cohortree
