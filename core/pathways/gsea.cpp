#include "core/pathways/gsea.hpp"

#include <algorithm>
#include <map>

#include "core/pathways/null_scores.hpp"
#include "core/pathways/quads.hpp"

namespace cohortree {
namespace {

constexpr int kRun = RandomSets::kPermutations;

double farthest_extreme(const Enrichment& enrichment) {
  const double balance = enrichment.peak + enrichment.trough;
  if (is_missing(balance)) return kMissing;
  return balance > 1e-12 ? enrichment.peak : balance < -1e-12 ? enrichment.trough : 0;
}

// Counts how one ranking's sets stand among the random scores.
class Tally {
 public:
  Tally(const Ranking& ranking, const std::vector<Enrichment>& enrichments, const Ints& sizes)
      : nulls_(sizes.size()), sets_(enrichments.size()) {
    const double heaviest = std::ranges::max(ranking.weights);
    for (const double weight : ranking.weights)
      weights_.push_back(static_cast<float>(std::max(weight / heaviest, 1e-30)));
    for (int set = 0; set < length(sets_); ++set) {
      const auto slot = std::ranges::lower_bound(sizes, enrichments[set].size) - sizes.begin();
      sets_[set] = {farthest_extreme(enrichments[set]), static_cast<int>(slot)};
    }
  }

  // Only the first `count` permutations of the run are used.
  void add(const RandomSets& random_sets, int count) {
    random_sets.score(weights_, scores_);
    for (int slot = 0; slot < length(nulls_); ++slot) {
      float* const scores = &scores_[slot * kRun];
      std::fill(scores + count, scores + kRun, std::numeric_limits<float>::quiet_NaN());
      nulls_[slot].add(scores);
    }
    for (Observed& set : sets_) {
      if (is_missing(set.score)) continue;
      const float sign = set.score < 0 ? -1 : 1, least = std::abs(static_cast<float>(set.score)) - kNullTie;
      const float* const scores = &scores_[set.slot * kRun];
      QuadInts matches{};
      for (int p = 0; p < kRun; p += 4) matches -= sign * load_four<Quad>(scores + p) >= least;
      set.as_extreme += sum_four(matches);
    }
  }

  std::vector<GseaResult> results() const {
    std::vector<GseaResult> results(sets_.size());
    for (int set = 0; set < length(sets_); ++set) {
      const auto& [score, slot, as_extreme] = sets_[set];
      if (is_missing(score)) continue;
      const Side& side = score < 0 ? nulls_[slot].below : nulls_[slot].above;
      const double normalised = side.sum > 0 ? score / (side.sum / side.count) : kMissing;
      results[set] = {score, score == 0 ? 0 : normalised,
                      std::min(1.0, (1.0 + as_extreme) / (1.0 + side.count))};
    }
    return results;
  }

 private:
  struct Side {
    double sum = 0;
    int count = 0;

    void add(const float* scores, float sign) {
      Quad sums{};
      QuadInts counts{};
      for (int p = 0; p < kRun; p += 4) {
        const Quad sized = sign * load_four<Quad>(scores + p);
        sums += keep_four(sized >= 0, sized);
        counts -= sized >= 0;
      }
      sum += sum_four(sums);
      count += sum_four(counts);
    }
  };
  struct Null {
    Side above, below;

    void add(const float* scores) {
      above.add(scores, 1);
      below.add(scores, -1);
    }
  };
  struct Observed {
    double score = kMissing;
    // Its size's place among the sizes.
    int slot = 0;
    int as_extreme = 0;
  };

  Floats weights_, scores_;
  std::vector<Null> nulls_;
  std::vector<Observed> sets_;
};

Ints distinct_sizes(const std::vector<std::vector<Enrichment>>& enrichments) {
  Ints sizes;
  for (const auto& of_ranking : enrichments)
    for (const Enrichment& enrichment : of_ranking)
      if (!is_missing(enrichment.peak)) sizes.push_back(enrichment.size);
  std::ranges::sort(sizes);
  sizes.erase(std::unique(sizes.begin(), sizes.end()), sizes.end());
  return sizes;
}

}  // namespace

std::vector<std::vector<GseaResult>> gsea(const EnrichmentWalker& walker,
                                          const std::vector<Ranking>& rankings, int permutations, int seed) {
  require(permutations > 0, "Enrichment needs at least one permutation.");
  std::map<int, Ints> by_universe;
  for (int r = 0; r < length(rankings); ++r)
    by_universe[RandomSets::universe_of(length(rankings[r].genes))].push_back(r);

  std::vector<std::vector<GseaResult>> results(rankings.size());
  for (const auto& [universe, members] : by_universe) {
    std::vector<std::vector<Enrichment>> enrichments;
    int shortest = universe;
    for (const int r : members) {
      results[r].resize(enrichments.emplace_back(walker.walk(rankings[r])).size());
      shortest = std::min(shortest, length(rankings[r].genes));
    }
    const Ints sizes = distinct_sizes(enrichments);
    if (sizes.empty()) continue;

    std::vector<Tally> tallies;
    tallies.reserve(members.size());
    for (int i = 0; i < length(members); ++i)
      tallies.emplace_back(rankings[members[i]], enrichments[i], sizes);
    RandomSets random_sets(sizes, shortest);
    for (int first = 0; first < permutations; first += kRun) {
      random_sets.draw(seed, first);
      for (Tally& tally : tallies) tally.add(random_sets, std::min(kRun, permutations - first));
    }
    for (int i = 0; i < length(members); ++i) results[members[i]] = tallies[i].results();
  }
  return results;
}

}  // namespace cohortree
