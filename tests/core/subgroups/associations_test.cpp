#include "core/subgroups/associations.hpp"

#include "core/distance/distance.hpp"
#include "core/subgroups/split_tests.hpp"
#include "core/tree/linkage.hpp"
#include "tests/core/support/checks.hpp"

using namespace cohortree;

namespace {

struct NullStudy {
  NullStudy(int seed, int samples) : random(seed) {
    tree = grow_tree(compute_distances(normal_matrix(random, samples, 3), "euclidean"), "complete");
    splits = valid_splits(tree, 6);
    const auto draw = [&](auto value) {
      Doubles values(samples);
      for (double& entry : values) entry = random.uniform() < 0.1 ? kMissing : value();
      return values;
    };
    const Outcome skewed{
        "numeric", draw([&] { return 1e4 + std::round(10 * std::exp(random.normal())); }), 0, {}};
    const Outcome untied{"numeric", draw([&] { return random.normal(); }), 0, {}};
    const Outcome binary{"binary", draw([&] { return random.uniform() < 0.4 ? 1.0 : 0.0; }), 2, {}};
    const Outcome grade{"ordinal", draw([&] { return 1.0 * random.below(3); }), 3, {}};
    const Outcome survival{"survival", draw([&] { return 1.0 * random.below(15); }), 0, binary.values};
    outcomes.tested = {{skewed, "welch", {}},     {skewed, "student", {}}, {untied, "wilcoxon", {}},
                       {grade, "wilcoxon", {}},   {binary, "fisher", {}},  {grade, "chi-squared", {}},
                       {survival, "log-rank", {}}};
    outcomes.covariates = {untied};
  }

  Doubles p_values(const TestedOutcome& tested, const Ints& order) const {
    Doubles p;
    for (const Split& split : splits)
      p.push_back(test_sides(tested, outcomes.covariates, sides_of(split, order), {0, Random(0)}).p);
    return p;
  }

  Ints shuffled() {
    Ints order = sequence(tree.samples());
    random.shuffle(order);
    return order;
  }

  Random random;
  Tree tree;
  std::vector<Split> splits;
  OutcomeSet outcomes;
};

double smallest(const Doubles& p, double least = 1) {
  for (const double value : p) least = value < least ? value : least;
  return least;
}

}  // namespace

TEST_CASE("splits are numbered from the root down, and a valid one may lie under an invalid one") {
  // Sample 4 alone against (0 1)(2 3).
  const std::vector<Split> splits = valid_splits(make_tree({0, 2, 5, 4}, {1, 3, 6, 7}, {1, 2, 3, 4}), 2);
  REQUIRE(length(splits) == 1);
  CHECK(splits[0].name == "4vs5");
  CHECK(splits[0].start == 1);
  CHECK(default_min_size(356) == 18);
  CHECK(default_min_size(40) == 5);
}

TEST_CASE("scanning a shuffle gives the p-values of testing each split in turn") {
  for (int seed = 0; seed < 5; ++seed) {
    NullStudy study(seed, 90);
    const Nesting nesting(study.splits, 90);
    const Ints order = study.shuffled();
    for (const TestedOutcome& tested : study.outcomes.tested) {
      INFO(tested.test);
      const Scanner scan = make_scanner(tested, {}, nesting);
      Doubles scanned(study.splits.size());
      const Doubles expected = study.p_values(tested, order);
      scan({order, nesting}, 1, scanned);
      check_close(scanned, expected, 1e-9);
      scan({order, nesting}, 0.2, scanned);
      check_close(smallest(scanned, 0.2), smallest(expected, 0.2), 1e-9);
    }
  }
}

TEST_CASE("with covariates, the screen finds a shuffle's small p-values") {
  NullStudy study(1, 90);
  const Nesting nesting(study.splits, 90);
  for (const int index : {0, 4, 5, 6}) {
    TestedOutcome tested = study.outcomes.tested[index];
    tested.covariates = {0};
    const Scanner scan = make_scanner(tested, study.outcomes.covariates, nesting);
    int missed = 0;
    for (int shuffle = 0; shuffle < 20; ++shuffle) {
      const Ints order = study.shuffled();
      Doubles scanned(study.splits.size());
      scan({order, nesting}, 1, scanned);
      missed += smallest(scanned) != smallest(study.p_values(tested, order));
    }
    INFO(tested.outcome.type);
    CHECK(missed <= 2);
  }
}

TEST_CASE("permutation p-values agree with shuffling and retesting, at any thread count") {
  NullStudy study(2, 50);
  study.outcomes.tested.resize(3);
  const auto all_p = [&](const Ints& order) {
    Doubles p;
    for (const TestedOutcome& tested : study.outcomes.tested)
      for (const double value : study.p_values(tested, order)) p.push_back(value);
    return p;
  };
  const Doubles p = all_p(study.tree.order);
  const auto corrected = [&] {
    return correct(p, study.outcomes, study.tree.order, study.splits, {3000, 7}).permutation;
  };
  constexpr int kShuffles = 600;
  Doubles expected(p.size());
  for (int shuffle = 0; shuffle < kShuffles; ++shuffle) {
    const double least = smallest(all_p(study.shuffled()));
    for (int i = 0; i < length(p); ++i) expected[i] += (least <= p[i] ? 1.0 : 0.0) / kShuffles;
  }
  // Three standard errors.
  check_close(corrected(), expected, 0, 0.067);
  CHECK(corrected() == with_threads(3, corrected));
}

TEST_CASE("tests that cannot be shuffled are corrected as independent ones") {
  const NullStudy study(3, 50);
  const std::vector<Split> two(study.splits.begin(), study.splits.begin() + 2);
  const Corrections corrected = correct({0.02, 0.1, 0.3, kMissing}, {}, study.tree.order, two, {5000, 1});
  check_close(corrected.adjusted, Doubles{0.04, 0.2, 0.6, kMissing});
  check_close(corrected.study, Doubles{0.08, 0.4, 1, kMissing});
  check_close(corrected.permutation,
              Doubles{1 - std::pow(0.98, 3), 1 - std::pow(0.9, 3), 1 - std::pow(0.7, 3), kMissing}, 0, 0.02);
}
