#pragma once

// Tests every outcome at every split, and corrects for having tested so many.

#include "core/subgroups/splits.hpp"
#include "core/subgroups/test_result.hpp"

namespace cohortree {

struct OutcomeSet {
  std::vector<TestedOutcome> tested;
  std::vector<Outcome> covariates;
};

struct OutcomeAtSplit {
  int outcome = 0, split = 0;
};

// One result for each of `wanted`, whose `split` is an index into `sides`.
std::vector<TestResult> test_outcomes(const OutcomeSet& outcomes, const std::vector<Sides>& sides,
                                      const std::vector<OutcomeAtSplit>& wanted, int seed);

struct Corrections {
  Doubles adjusted, study, permutation, fdr;
};

struct Shuffling {
  int permutations = 0, seed = 0;
};

// `p` holds every split's p-value for the first outcome, then for the second, and so on. It may go on past
// `outcomes` with tests made elsewhere; those cannot be shuffled, and enter each shuffle as independent
// uniform p-values. The permutation p-value is Westfall and Young's: how often the smallest p-value over all
// splits and outcomes is as small when patients' whole outcome rows are shuffled.
Corrections correct(const Doubles& p, const OutcomeSet& outcomes, const Ints& order,
                    const std::vector<Split>& splits, Shuffling shuffling);

}  // namespace cohortree
