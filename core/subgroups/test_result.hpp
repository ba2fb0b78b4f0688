#pragma once

#include <string>

#include "core/stats/estimate.hpp"
#include "core/stats/outcome.hpp"

namespace cohortree {

// An outcome with the test chosen for it.
struct TestedOutcome {
  Outcome outcome;
  std::string test;
  // Which of the study's covariates to adjust for. With any, a model stands in for `test`.
  Ints covariates;
};

// Left against right.
struct TestResult {
  // The test that was really run.
  std::string test;
  double statistic = kMissing, p = kMissing;
  int known_left = 0, known_right = 0;
  std::string effect_kind;
  Estimate effect, standardised;
  // Why there is no p-value or no effect.
  std::string note;

  void set(Significance significance) {
    statistic = significance.statistic;
    p = significance.p;
  }
};

inline constexpr const char* kMeanDifference = "mean difference";
inline constexpr const char* kOddsRatio = "odds ratio";
inline constexpr const char* kHazardRatio = "hazard ratio";
inline constexpr const char* kCramersV = "Cramér's V";

}  // namespace cohortree
