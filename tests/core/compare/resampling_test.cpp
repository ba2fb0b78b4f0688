#include "core/compare/resampling.hpp"

#include <set>

#include "tests/core/evaluate/cases.hpp"

using namespace cohortree;

namespace {

// Checks that the first repeat leaves each sample out exactly once, and returns in which fold.
Partition folds_of(const std::vector<Resample>& resamples, int samples, int folds) {
  CHECK(resamples[0].rows == sequence(samples));
  Partition fold_of(samples, kAbsent);
  int left_out = 0;
  for (int f = 0; f < folds; ++f) {
    const Ints& rows = resamples[f + 1].rows;
    left_out += samples - length(rows);
    for (int i = 0; i < samples; ++i)
      if (!std::ranges::binary_search(rows, i)) fold_of[i] = f;
  }
  CHECK(left_out == samples);
  CHECK(length(members_of(fold_of)) == samples);
  return fold_of;
}

bool is_even(const Ints& counts) { return std::ranges::max(counts) - std::ranges::min(counts) <= 1; }

}  // namespace

TEST_CASE(
    "Folds are even; stratified ones share out each stratum, and anti-stratified ones keep it together") {
  Random random(7);
  for (int trial = 0; trial < 40; ++trial) {
    const int folds = 2 + random.below(6), n = trial % 2 == 0 ? folds * 6 : folds + random.below(50);
    const Partition strata = random_partition(random, n, 1 + random.below(6));
    Ints order = sequence(n);
    random.shuffle(order);
    for (const std::string scheme : {"plain", "stratified", "anti-stratified"}) {
      const std::vector<Resample> resamples = draw_resamples(order, strata, {scheme, folds, 2, trial});
      REQUIRE(length(resamples) == 2 * (folds + 1));
      const Partition fold_of = folds_of(resamples, n, folds);
      CHECK(is_even(cluster_sizes(fold_of)));
      int extra_folds = 0;
      for (const Ints& members : clusters_of(strata)) {
        Ints counts(folds);
        for (const int i : members) ++counts[fold_of[i]];
        if (scheme == "stratified") CHECK(is_even(counts));
        extra_folds += folds - 1 - static_cast<int>(std::ranges::count(counts, 0));
      }
      // Only a cut between two blocks can divide a stratum.
      if (scheme == "anti-stratified") CHECK(extra_folds < folds);
    }
  }
}

TEST_CASE("Repeats and seeds draw different folds") {
  const auto draw = [](int seed) { return draw_resamples(sequence(50), Ints(50), {"plain", 5, 2, seed}); };
  CHECK(draw(1)[1].rows == draw(1)[1].rows);
  CHECK(draw(1)[1].rows != draw(1)[7].rows);
  CHECK(draw(1)[1].rows != draw(2)[1].rows);
  CHECK_THROWS(draw_resamples(sequence(4), Ints(4), {"plain", 5, 1, 1}));
}

TEST_CASE("The bootstrap draws n samples, of which about 1 - 1/e are distinct") {
  double distinct = 0;
  for (const Resample& resample : draw_resamples(sequence(500), Ints(500), {"bootstrap", 20, 1, 1})) {
    CHECK(length(resample.rows) == 500);
    if (!resample.is_whole()) distinct += length(std::set(resample.rows.begin(), resample.rows.end()));
  }
  check_close(distinct / 20 / 500, 1 - std::exp(-1), 0, 0.01);
}

TEST_CASE("Given folds may have any numbers") {
  const std::vector<Resample> resamples = given_resamples({{7, 0, 7, 3}});
  REQUIRE(length(resamples) == 4);
  CHECK(folds_of(resamples, 4, 3) == Partition{2, 0, 2, 1});
}
