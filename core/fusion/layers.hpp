#pragma once

// Several omics layers of the same samples, with the work that every resample shares.

#include <functional>
#include <memory>
#include <string>

#include "core/distance/condensed.hpp"
#include "core/kernels/pathway_kernels.hpp"
#include "core/pathways/gene_sets.hpp"

namespace cohortree {

struct LayerInput {
  // For messages.
  std::string name;
  // May have missing values. With the kernel "given", this is the kernel.
  Matrix values;
  double weight = 1;
  std::string distance = "euclidean";
  // linear, gaussian, jaccard, given, bwk, pik or pamogk.
  std::string kernel = "linear";
  // For pathway kernels: each node's column or kUnmeasured, and the gene sets, as nodes.
  Ints node_columns;
  GeneSets gene_sets;
};

struct KernelOptions {
  // The Gaussian kernel's, as a multiple of the median distance.
  double width = 1;
  Links network;
  bool endpoints = true;
  std::string seeds = "equal";
};

// Where a kernel comes from.
struct KernelSource {
  int layer = 0;
  // A position in the layer's gene sets, or −1.
  int gene_set = -1;
  // For PAMOGK, 1 for high genes and −1 for low ones.
  int direction = 0;
};

// By the layer's own distance, or in the feature space of a given kernel.
Distances layer_distances(const LayerInput& layer);

// Usable from any thread. Copies share their data. `rows` may repeat, and every part is refitted on them.
class Layers {
 public:
  Layers(std::vector<LayerInput> inputs, const KernelOptions& options);

  int count() const { return length(*layers_); }
  int samples() const { return distances(0).samples(); }
  // They sum to 1.
  Doubles weights() const;
  int total_features() const;
  int most_kernels() const;
  double bytes() const;

  const Distances& distances(int layer) const { return (*layers_)[layer].distances; }
  // Those of the layers side by side, each scaled so that its share of the variance is its weight.
  Distances pooled_distances() const;
  std::vector<Distances> distances_among(const Ints& rows) const;
  // Gaps take the medians of those rows, and constant features are left out.
  std::vector<Matrix> features_of(const Ints& rows) const;

  using KernelVisitor = std::function<void(Matrix kernel, KernelSource source)>;
  // Each is standardised. A pathway that tells no samples apart is passed over.
  void for_each_kernel(int layer, const Ints& rows, const KernelVisitor& visit) const;

 private:
  struct Layer {
    LayerInput input;
    Distances distances;
    bool has_gaps;
    std::vector<Pathway> pathways;
  };

  static Matrix complete_rows(const Layer& layer, const Ints& rows);
  Matrix plain_kernel(const Layer& layer, const Ints& rows) const;

  std::shared_ptr<std::vector<Layer>> layers_;
  double width_;
  std::string seeds_;
};

}  // namespace cohortree
