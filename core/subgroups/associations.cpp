#include "core/subgroups/associations.hpp"

#include "core/base/parallel.hpp"
#include "core/base/progress.hpp"
#include "core/stats/corrections.hpp"
#include "core/subgroups/split_tests.hpp"

namespace cohortree {
namespace {

enum Stream { kMonteCarloStream = 101, kShuffleStream };

// Ascending.
Doubles smallest_p_of_shuffles(const std::vector<Scanner>& scanners, const Nesting& nesting, int other_tests,
                               Shuffling shuffling) {
  Doubles smallest(shuffling.permutations);
  Progress progress(shuffling.permutations);
  parallel_for(shuffling.permutations, [&](int shuffle) {
    Random random(shuffling.seed, {kShuffleStream, shuffle});
    Ints order = sequence(length(nesting.side_at));
    random.shuffle(order);
    const Arrangement arrangement(std::move(order), nesting);
    double least = other_tests > 0 ? -std::expm1(std::log1p(-random.uniform()) / other_tests) : 1;
    Doubles p(nesting.splits.size());
    for (const Scanner& scan : scanners) {
      scan(arrangement, least, p);
      for (const double value : p) least = value < least ? value : least;
    }
    smallest[shuffle] = least;
    progress.advance();
  });
  std::sort(smallest.begin(), smallest.end());
  return smallest;
}

Doubles permutation_p(Doubles p, const OutcomeSet& outcomes, const Ints& order,
                      const std::vector<Split>& splits, Shuffling shuffling) {
  const Nesting nesting(splits, length(order));
  const Arrangement observed(order, nesting);
  std::vector<Scanner> scanners;
  int first = 0;
  for (const TestedOutcome& tested : outcomes.tested) {
    scanners.push_back(make_scanner(tested, outcomes.covariates, nesting));
    // The data must be measured just as the shuffles are, which for many categories is by an approximation.
    if (tested.covariates.empty()) {
      Doubles scanned(splits.size());
      scanners.back()(observed, 1, scanned);
      for (int s = 0; s < length(splits); ++s)
        if (!is_missing(p[first + s]) && !is_missing(scanned[s])) p[first + s] = scanned[s];
    }
    first += length(splits);
  }
  const auto other_tests = std::count_if(p.begin() + first, p.end(), std::not_fn(is_missing));
  const Doubles smallest =
      smallest_p_of_shuffles(scanners, nesting, static_cast<int>(other_tests), shuffling);
  for (double& value : p) {
    // Discrete tests tie, up to rounding.
    const auto as_small = std::ranges::upper_bound(smallest, value * (1 + 1e-9)) - smallest.begin();
    if (!is_missing(value)) value = (static_cast<double>(as_small) + 1) / (shuffling.permutations + 1);
  }
  return p;
}

}  // namespace

std::vector<TestResult> test_outcomes(const OutcomeSet& outcomes, const std::vector<Sides>& sides,
                                      const std::vector<OutcomeAtSplit>& wanted, int seed) {
  std::vector<TestResult> results(wanted.size());
  Progress progress(length(wanted));
  parallel_for(length(wanted), [&](int i) {
    const auto [outcome, split] = wanted[i];
    const auto monte_carlo = MonteCarlo::resolving(length(wanted), Random(seed, {kMonteCarloStream, split}));
    results[i] = test_sides(outcomes.tested[outcome], outcomes.covariates, sides[split], monte_carlo);
    progress.advance();
  });
  return results;
}

Corrections correct(const Doubles& p, const OutcomeSet& outcomes, const Ints& order,
                    const std::vector<Split>& splits, Shuffling shuffling) {
  Corrections corrected{bonferroni(p, length(splits)), bonferroni(p, length(p)), Doubles(p.size(), kMissing),
                        benjamini_hochberg(p)};
  if (shuffling.permutations > 0 && !p.empty())
    corrected.permutation = permutation_p(p, outcomes, order, splits, shuffling);
  return corrected;
}

}  // namespace cohortree
