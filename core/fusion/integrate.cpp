#include "core/fusion/integrate.hpp"

#include <array>

#include "core/base/errors.hpp"
#include "core/base/registry.hpp"
#include "core/cluster/kernel_kmeans.hpp"
#include "core/distance/distance.hpp"
#include "core/fusion/anf.hpp"
#include "core/fusion/intnmf.hpp"
#include "core/fusion/mkkm.hpp"
#include "core/fusion/rotation.hpp"
#include "core/fusion/snf.hpp"
#include "core/kernels/scaling.hpp"

namespace cohortree {
namespace {

// What can be allocated of WebAssembly's 4 GB, less room for a tree.
constexpr double kMemoryBytes = 3.2e9;
// MKKM-MR compares every pair of kernels, and solves for their weights in cubic time.
constexpr int kMostLearnedKernels = 1000;

struct Task {
  const Layers& layers;
  const Ints& rows;
  const FusionOptions& options;
  int max_k = 0;
  KernelClustering clustering;

  // With too few samples for that many neighbours, half of them are neighbours.
  int neighbours() const {
    return length(rows) < options.neighbours + 2 ? length(rows) / 2 : options.neighbours;
  }
};

Matrix snf_network(const Task& task) {
  return similarity_network(task.layers.distances_among(task.rows), task.layers.weights(),
                            std::max(2, task.neighbours()), task.options.rounds);
}

AffinityNetwork anf_network(const Task& task) {
  return {task.layers.distances_among(task.rows), task.layers.weights(), task.neighbours()};
}

KernelLearner learner_of(const Task& task, std::vector<KernelSource>& sources) {
  std::vector<Matrix> kernels;
  for (int v = 0; v < task.layers.count(); ++v) {
    task.layers.for_each_kernel(v, task.rows, [&](Matrix kernel, KernelSource source) {
      kernels.push_back(std::move(kernel));
      sources.push_back(source);
    });
  }
  return KernelLearner(std::move(kernels));
}

LearnedKernel learn_for_tree(const Task& task, std::vector<KernelSource>& sources) {
  return learner_of(task, sources)
      .learn(std::min(task.options.groups, length(task.rows) - 1), task.options.lambda);
}

FitLabels by_rotation(Matrix eigenvectors) {
  return [vectors = std::move(eigenvectors)](int k, Random&) { return rotate_to_clusters(vectors, k); };
}

FitLabels prepare_average(const Task& task) {
  auto kmeans = std::make_shared<KernelKmeans>(average_kernel(task.layers, task.rows),
                                               task.clustering.variant, task.max_k);
  return [kmeans = std::move(kmeans), options = task.clustering.kmeans](int k, Random& random) {
    return kmeans->fit(k, options, random).labels;
  };
}

FitLabels prepare_mkkm(const Task& task) {
  std::vector<KernelSource> sources;
  auto learner = std::make_shared<KernelLearner>(learner_of(task, sources));
  return [learner = std::move(learner), lambda = task.options.lambda, how = task.clustering](int k,
                                                                                             Random& random) {
    LearnedKernel learned = learner->learn(k, lambda);
    // That variant is k-means on the eigenvectors, which the last round has already found.
    if (how.variant == "spectral") return Kmeans(learned.eigenvectors).fit(k, how.kmeans, random).labels;
    return KernelKmeans(std::move(learned.kernel), how.variant, k).fit(k, how.kmeans, random).labels;
  };
}

FitLabels prepare_intnmf(const Task& task) {
  auto model =
      std::make_shared<IntNmf>(task.layers.features_of(task.rows), task.layers.weights(), task.max_k);
  return [model = std::move(model), starts = task.options.nmf_starts](int k, Random& random) {
    return model->fit(k, starts, random).labels;
  };
}

Distances mkkm_distances(const Task& task) {
  std::vector<KernelSource> sources;
  LearnedKernel learned = learn_for_tree(task, sources);
  double total = 0;
  for (const double weight : learned.weights) total += square(weight);
  learned.kernel /= total;
  return kernel_distances(learned.kernel);
}

struct Method {
  std::string_view name;
  FitLabels (*prepare)(const Task&);
  Distances (*distances)(const Task&);
  // Tables of doubles held at once: samples × samples in all, for each layer and for each kernel; and
  // samples × features.
  double squares, per_layer, per_kernel, tables;
};

constexpr std::array kMethods{
    Method{
        "snf",
        [](const Task& task) { return by_rotation(laplacian_eigenvectors(snf_network(task), task.max_k)); },
        [](const Task& task) { return network_distances(snf_network(task)); }, 1.5, 0.5, 0, 0},
    Method{"anf", [](const Task& task) { return by_rotation(anf_network(task).eigenvectors(task.max_k)); },
           [](const Task& task) { return network_distances(anf_network(task).transitions()); }, 1.5, 0.5, 0,
           0},
    Method{"average-kernel", prepare_average,
           [](const Task& task) { return kernel_distances(average_kernel(task.layers, task.rows)); }, 3.5, 0,
           0, 2},
    Method{"mkkm-mr", prepare_mkkm, mkkm_distances, 1.5, 0, 1, 2},
    Method{"intnmf", prepare_intnmf, nullptr, 0, 0, 0, 3},
    Method{"factors", nullptr, nullptr, 0, 0, 0, 7},
};

// The samples that differ in some layer, counted up to `most`.
int distinct_samples(const Layers& layers, const Ints& rows, int most) {
  Ints distinct;
  for (int r = 0; r < length(rows) && length(distinct) < most; ++r) {
    const auto differs = [&](int other) {
      for (int v = 0; v < layers.count(); ++v)
        if (layers.distances(v)(rows[r], other) > 0) return true;
      return false;
    };
    if (std::ranges::all_of(distinct, differs)) distinct.push_back(rows[r]);
  }
  return length(distinct);
}

const Method& method_for(const Layers& layers, std::string_view name) {
  integration_bytes(layers, name);
  return find_method(kMethods, name, "integration method");
}

}  // namespace

double integration_bytes(const Layers& layers, std::string_view name) {
  const Method& method = find_method(kMethods, name, "integration method");
  require(method.per_kernel == 0 || layers.most_kernels() <= kMostLearnedKernels,
          "MKKM-MR can weigh at most 1,000 kernels. Use fewer gene sets, or the average kernel.");
  const double n = layers.samples();
  const double squares =
      method.squares + method.per_layer * layers.count() + method.per_kernel * layers.most_kernels();
  const double bytes = 8 * n * (squares * n + method.tables * layers.total_features());
  require(layers.bytes() + bytes < kMemoryBytes,
          "There is not enough memory to integrate these layers. Use fewer samples, features or gene sets.");
  return bytes;
}

Distances network_distances(Matrix network) {
  // How like itself a sample is depends on the method's convention, so it takes its strongest link's value.
  for (int i = 0; i < network.rows(); ++i) {
    network(i, i) = 0;
    const double strongest = network.row(i).maxCoeff();
    network(i, i) = strongest > 0 ? strongest : 1;
    network.row(i) /= 2 * network.row(i).sum();
  }
  network = network.cwiseSqrt();
  return compute_distances(network, "euclidean");
}

Matrix average_kernel(const Layers& layers, const Ints& rows) {
  const Doubles weights = layers.weights();
  Matrix mean = Matrix::Zero(length(rows), length(rows));
  for (int v = 0; v < layers.count(); ++v) {
    // A layer's pathways share its weight, or it would drown a layer with one kernel.
    Matrix sum;
    int kernels = 0;
    layers.for_each_kernel(v, rows, [&](Matrix kernel, KernelSource) {
      if (kernels++ == 0)
        sum = std::move(kernel);
      else
        sum += kernel;
    });
    mean += weights[v] / kernels * sum;
  }
  return mean;
}

FitLabels prepare_integration(const Layers& layers, const Ints& rows, std::string_view name, int max_k,
                              const FusionOptions& options, const KernelClustering& clustering) {
  const Method& method = method_for(layers, name);
  require(method.prepare != nullptr, "The factor model is an embedding, and needs a clustering method.");
  return [fit = method.prepare({layers, rows, options, max_k, clustering}),
          most = distinct_samples(layers, rows, max_k)](int k, Random& random) {
    return k <= most ? fit(k, random) : Ints();
  };
}

Distances fused_distances(const Layers& layers, const Ints& rows, std::string_view name,
                          const FusionOptions& options) {
  const Method& method = method_for(layers, name);
  require(method.distances != nullptr, "This method gives no similarity from which to grow a tree.");
  return method.distances({layers, rows, options});
}

KernelWeights kernel_weights(const Layers& layers, const FusionOptions& options) {
  integration_bytes(layers, "mkkm-mr");
  KernelWeights learned;
  learned.weights = learn_for_tree({layers, sequence(layers.samples()), options}, learned.sources).weights;
  return learned;
}

}  // namespace cohortree
