#pragma once

// Gene modules and their eigengenes. Gaps take the gene's median; an absent sample's eigengenes are missing.

#include "core/modules/eigengene.hpp"
#include "core/modules/overlap.hpp"
#include "core/pathways/gene_sets.hpp"

namespace cohortree {

struct DetectionOptions {
  CoexpressionOptions network;
  // The network is built on this many genes, the most variable. Memory grows with the square.
  int most_genes = 5000;
  int min_size = 20;
  // Modules whose eigengenes correlate more strongly than this, in either direction, become one.
  double merge_above = 0.85;
  bool standardise = false;
};

struct ModuleSet {
  std::vector<Module> modules;
  // How many gaps were filled, among the samples that have any value.
  int imputed = 0;
};

// From the largest module down.
ModuleSet detect_modules(Matrix data, const DetectionOptions& options);

ModuleSet summarise_modules(Matrix data, const GeneSets& sets, bool standardise);

}  // namespace cohortree
