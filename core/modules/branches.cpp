#include "core/modules/branches.hpp"

#include <utility>

#include "core/tree/linkage.hpp"

namespace cohortree {
namespace {

// Genes that meet above this height share next to no neighbours.
constexpr double kTop = 0.995;
// As shares of the tree's height, from its lowest merges up to kTop.
constexpr double kLoosestCore = 0.82, kLeastGap = 0.135;

struct Branch {
  // In the order in which they joined, so that the core comes first. Empty once modules were cut from it.
  Ints genes;

  bool is_cut() const { return genes.empty(); }
};

// The mean distance among the first genes to join.
double core_scatter(const Distances& distances, const Ints& genes, int min_size) {
  const int least = std::min(min_size / 2 + 1, length(genes));
  const int core = least + static_cast<int>(std::sqrt(length(genes) - least));
  double sum = 0;
  for (int a = 0; a < core; ++a)
    for (int b = 0; b < a; ++b) sum += distances(genes[a], genes[b]);
  return 2 * sum / (core * (core - 1));
}

}  // namespace

GeneSets distinct_branches(const Distances& distances, int min_size) {
  require(min_size >= 2, "A module needs at least two genes.");
  const int genes = distances.samples();
  if (genes < min_size) return {};
  const Tree tree = grow_tree(distances.copy(), "average");
  const int merges = std::ranges::count_if(tree.height, [](double height) { return height <= kTop; });
  const double bottom = tree.height[merges / 20], span = kTop - bottom;
  const auto stands_out = [&](const Branch& branch, double height) {
    if (length(branch.genes) < min_size) return false;
    const double scatter = core_scatter(distances, branch.genes, min_size);
    return scatter <= bottom + kLoosestCore * span && height - scatter >= kLeastGap * span;
  };

  GeneSets found;
  std::vector<Branch> branches(genes + merges);
  for (int gene = 0; gene < genes; ++gene) branches[gene].genes = {gene};
  for (int m = 0; m < merges; ++m) {
    Branch large = std::exchange(branches[tree.left[m]], {});
    Branch small = std::exchange(branches[tree.right[m]], {});
    if (length(large.genes) < length(small.genes)) std::swap(large, small);
    const bool large_stands = stands_out(large, tree.height[m]);
    const bool small_stands = stands_out(small, tree.height[m]);
    if (small.is_cut() || (large_stands && small_stands)) {
      if (large_stands) found.push_back(std::move(large.genes));
      if (small_stands) found.push_back(std::move(small.genes));
      continue;
    }
    if (small_stands) std::swap(large, small);
    large.genes.insert(large.genes.end(), small.genes.begin(), small.genes.end());
    branches[genes + m] = std::move(large);
  }
  for (Branch& branch : branches)
    if (stands_out(branch, kTop)) found.push_back(std::move(branch.genes));
  for (Ints& members : found) std::ranges::sort(members);
  return found;
}

}  // namespace cohortree
