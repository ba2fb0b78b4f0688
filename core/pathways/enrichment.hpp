#pragma once

// The running sum behind GSVA and GSEA. Going down a ranking, a member of the set adds its share of the
// set's weight, and any other gene subtracts 1 / (the number of such genes).

#include <span>

#include "core/pathways/gene_sets.hpp"

namespace cohortree {

struct Ranking {
  // From the top. Genes that are left out count neither inside nor outside a set.
  Ints genes;
  // One for each of `genes`; not negative.
  Doubles weights;
};

// The genes that have a value, from the highest down. Equal values keep their order.
Ints descending_order(std::span<const double> values);

struct Enrichment {
  // The set's members that are ranked.
  int size = 0;
  // The running sum's extremes, at least and at most 0. Missing unless there are genes inside and outside.
  double peak = 0, trough = 0;
};

// Walks down a ranking once for all sets, so that no set's members need sorting.
class EnrichmentWalker {
 public:
  // `sets` must outlive it.
  EnrichmentWalker(const GeneSets& sets, int genes);

  // Thread-safe.
  std::vector<Enrichment> walk(const Ranking& ranking) const;

 private:
  const GeneSets& sets_;
  // Gene g is in sets_of_genes_[starts_[g]] and on, up to starts_[g + 1].
  Ints starts_, sets_of_genes_;
};

}  // namespace cohortree
