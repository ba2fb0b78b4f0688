#pragma once

#include <string>

#include "core/base/numbers.hpp"

namespace cohortree {

// The samples of one fit. Both numbers count from 1; fold 0 is the whole cohort, and begins each repeat.
struct Resample {
  int repeat = 1, fold = 0;
  // Ascending. The bootstrap repeats some.
  Ints rows;

  bool is_whole() const { return fold == 0; }
};

struct ResamplingOptions {
  // plain, stratified, anti-stratified or bootstrap.
  std::string scheme = "plain";
  // Resamples in each repeat.
  int folds = 5;
  int repeats = 2;
  int seed = 1;
};

// `strata` numbers each sample's stratum from 0. Draws go by `order`, the samples sorted by name, so that
// the order of a file's rows does not change who is left out together.
std::vector<Resample> draw_resamples(const Ints& order, const Ints& strata, const ResamplingOptions& options);

// `folds` has a list for each repeat, in which samples with the same value are left out together.
std::vector<Resample> given_resamples(const std::vector<Doubles>& folds);

}  // namespace cohortree
