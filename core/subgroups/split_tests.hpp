#pragma once

// Tests one outcome at one split.

#include "core/base/random.hpp"
#include "core/subgroups/scanners.hpp"
#include "core/subgroups/splits.hpp"
#include "core/subgroups/test_result.hpp"

namespace cohortree {

// For a table too large for Fisher's exact test.
struct MonteCarlo {
  // Twenty draws are expected within a study-wide threshold of 0.05 over `tests` tests.
  static MonteCarlo resolving(int tests, Random random) {
    return {static_cast<int>(std::clamp(400.0 * tests, 1e5, 2e7)), random};
  }

  int draws;
  Random random;
};

TestResult test_sides(const TestedOutcome& tested, const std::vector<Outcome>& covariates, const Sides& sides,
                      MonteCarlo monte_carlo);

// The same test, in the form that runs over all splits of a shuffled cohort.
Scanner make_scanner(const TestedOutcome& tested, const std::vector<Outcome>& covariates,
                     const Nesting& nesting);

}  // namespace cohortree
