#include "core/pathways/enrichment.hpp"

#include <algorithm>
#include <numeric>

#include "core/base/simd.hpp"
#include "core/stats/ranks.hpp"

namespace cohortree {

Ints descending_order(std::span<const double> values) {
  Doubles negated(values.size());
  std::ranges::transform(values, negated.begin(), std::negate());
  return ascending_order(negated);
}

EnrichmentWalker::EnrichmentWalker(const GeneSets& sets, int genes) : sets_(sets), starts_(genes + 1) {
  check_gene_sets(sets, genes);
  for (const Ints& members : sets)
    for (const int gene : members) ++starts_[gene + 1];
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  sets_of_genes_.resize(starts_.back());
  Ints ends = starts_;
  for (int set = 0; set < length(sets); ++set)
    for (const int gene : sets[set]) sets_of_genes_[ends[gene]++] = set;
}

std::vector<Enrichment> EnrichmentWalker::walk(const Ranking& ranking) const {
  const int ranked = length(ranking.genes);
  // Each gene's weight, and 1 if it is ranked.
  std::vector<Lanes> of_gene(starts_.size() - 1);
  for (int i = 0; i < ranked; ++i) of_gene[ranking.genes[i]] = Lanes{ranking.weights[i], 1};

  // The sum is kept as if every gene had subtracted `miss`; a member adds that back.
  struct Running {
    double hit = 0, miss = 0, refund = 0, gained = 0;
    // The peak, and minus the trough.
    Lanes extremes = {};
  };
  std::vector<Running> running(sets_.size());
  std::vector<Enrichment> result(sets_.size());
  for (int set = 0; set < length(sets_); ++set) {
    Lanes total{};
    for (const int gene : sets_[set]) total += of_gene[gene];
    const int size = result[set].size = static_cast<int>(total[1]);
    if (size == 0 || size == ranked) {
      running[set].extremes = both_lanes(kMissing);
      continue;
    }
    const double miss = 1.0 / (ranked - size);
    // Members without any weight share the climb equally.
    running[set] = total[0] > 0 ? Running{1 / total[0], miss, miss} : Running{0, miss, miss + 1.0 / size};
  }

  for (int i = 0; i < ranked; ++i) {
    const int gene = ranking.genes[i];
    const double weight = ranking.weights[i], position = i;
    for (int j = starts_[gene]; j < starts_[gene + 1]; ++j) {
      Running& sum = running[sets_of_genes_[j]];
      const double lost = position * sum.miss, before = sum.gained - lost;
      sum.gained += weight * sum.hit + sum.refund;
      sum.extremes = max_lanes(sum.extremes, Lanes{sum.gained - lost - sum.miss, -before});
    }
  }
  for (int set = 0; set < length(sets_); ++set) {
    result[set].peak = running[set].extremes[0];
    result[set].trough = -running[set].extremes[1];
  }
  return result;
}

}  // namespace cohortree
