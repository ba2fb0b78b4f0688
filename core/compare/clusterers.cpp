#include "core/compare/clusterers.hpp"

#include <array>
#include <memory>

#include "core/base/errors.hpp"
#include "core/cluster/kernel_kmeans.hpp"
#include "core/cluster/louvain.hpp"
#include "core/cluster/mixture.hpp"
#include "core/cluster/pam.hpp"
#include "core/cluster/spectral.hpp"
#include "core/tree/linkage.hpp"

namespace cohortree {
namespace {

Clustering unless_empty(Ints labels) {
  require(!labels.empty(), "There are fewer distinct samples than clusters.");
  return {std::move(labels)};
}

KmeansOptions kmeans_options(const ClusterInput& input) {
  return {.starts = input.options.kmeans_starts, .max_iterations = input.options.kmeans_iterations};
}

FitClusters prepare_kmeans(const ClusterInput& input) {
  return [kmeans = std::make_shared<Kmeans>(input.points()), &input](int k, Random& random) {
    return unless_empty(kmeans->fit(k, kmeans_options(input), random).labels);
  };
}

FitClusters prepare_mixtures(const ClusterInput& input) {
  return [mixtures = std::make_shared<Mixtures>(input.points()), &input](int k, Random&) {
    MixtureFit fit =
        mixtures->fit(k, {.models = input.options.mixture_models, .prior = input.options.mixture_prior});
    require(!fit.labels.empty(), fit.failure.c_str());
    return Clustering{std::move(fit.labels), std::move(fit.model)};
  };
}

FitClusters prepare_tree(const ClusterInput& input) {
  return [tree = grow_tree(input.chosen_distances(), input.method)](int k, Random&) {
    return Clustering{cut_tree(tree, k)};
  };
}

constexpr std::array kClusterers{
    Clusterer{.name = "kmeans", .prepare = prepare_kmeans, .is_random = true},
    Clusterer{.name = "gmm", .prepare = prepare_mixtures, .bytes_per_pair = 8},
};
constexpr Clusterer kTree{.prepare = prepare_tree, .bytes_per_pair = 8, .uses_chosen_distance = true};

}  // namespace

const Clusterer& find_clusterer(std::string_view name) {
  for (const Clusterer& clusterer : kClusterers)
    if (clusterer.name == name) return clusterer;
  return kTree;
}

}  // namespace cohortree
