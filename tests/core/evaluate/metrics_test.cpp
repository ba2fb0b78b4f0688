#include "core/distance/distance.hpp"
#include "core/evaluate/module_score.hpp"
#include "core/evaluate/silhouette.hpp"
#include "core/evaluate/survival.hpp"
#include "tests/core/evaluate/cases.hpp"

using namespace cohortree;

namespace {

void check_test(const ClusterTest& test, const Fixture& expected) {
  check_close(Doubles{test.statistic, test.degrees, test.p}, expected.doubles(), 1e-9);
}

}  // namespace

TEST_CASE("Silhouette widths equal those of the cluster package") {
  const Fixture fixture = Fixture::load("evaluate");
  const Distances distances = compute_distances(fixture["x"].matrix(), "euclidean");
  for (const Fixture& item : fixture["partitions"].items())
    check_close(silhouette_widths(distances, {partition_of(item)})[0], item["widths"].doubles(), 0, 1e-12);
}

TEST_CASE("Partitions that share a pass have the widths that they have alone") {
  Random random(2);
  const Distances distances = compute_distances(normal_matrix(random, 101, 3), "euclidean");
  std::vector<Partition> partitions;
  for (const int k : {2, 3, 1, 4, 7, 60, 2, 5}) partitions.push_back(random_partition(random, 101, k));
  const std::vector<Doubles> widths = silhouette_widths(distances, partitions);
  for (int p = 0; p < length(partitions); ++p)
    check_close(widths[p], silhouette_widths(distances, {partitions[p]})[0], 0, 1e-12);
  CHECK(is_missing(widths[2][0]));
}

TEST_CASE("Members of a small cluster join their nearest sample in a large one") {
  const Matrix line{{0}, {1}, {2}, {10}, {11}, {12}, {4}, {8}, {5}};
  const Partition labels{0, 0, 0, 1, 1, 1, 2, 2, kAbsent};
  const Distances distances = compute_distances(line, "euclidean");
  CHECK(absorb_small_clusters(distances, labels, 0.3) == Partition{0, 0, 0, 1, 1, 1, 0, 1, kAbsent});
  CHECK(absorb_small_clusters(distances, labels, 0.25) == labels);
}

TEST_CASE("ANOVA, Kruskal-Wallis and chi-squared equal R's") {
  const Fixture fixture = Fixture::load("evaluate");
  const Doubles marker = fixture["marker"].doubles();
  for (const Fixture& item : fixture["partitions"].items()) {
    const Partition labels = partition_of(item);
    check_test(anova_across(labels, marker), item["anova"]);
    check_test(kruskal_wallis_across(labels, ranks_within(labels, marker)), item["kruskal"]);
    for (const char* name : {"grade", "sex"})
      check_test(chi_squared_across(cross_table(labels, partition_by(fixture[name].outcome().values))),
                 item[name]);
  }
}

TEST_CASE("There is no test of a constant, of one cluster, or of categories that are all singletons") {
  const Partition halves{0, 0, 0, 1, 1, 1};
  CHECK(is_missing(anova_across(halves, Doubles(6, 0.1)).p));
  CHECK(is_missing(anova_across(halves, {1, 2, 3, kMissing, kMissing, kMissing}).p));
  CHECK(is_missing(kruskal_wallis_across(Partition(6), {1, 2, 3, 4, 5, 6}).p));
  CHECK(is_missing(chi_squared_across(cross_table(halves, sequence(6))).p));
}

TEST_CASE("The Cox test, concordance and residuals equal those of the survival package") {
  const Fixture fixture = Fixture::load("evaluate");
  const Outcome survival = fixture["survival"].outcome();
  const std::vector<Outcome> covariates{fixture["age"].outcome(), fixture["sex"].outcome()};
  for (const Fixture& item : fixture["partitions"].items()) {
    const Partition labels = partition_of(item);
    for (const bool adjusted : {false, true}) {
      const SurvivalBaseline baseline(survival, adjusted ? covariates : std::vector<Outcome>(),
                                      members_of(labels));
      const SurvivalGain gain = baseline.gain(labels);
      const Doubles expected = item[adjusted ? "cox_adjusted" : "cox"].doubles();
      check_close(Doubles{gain.test.statistic, gain.test.p, gain.concordance}, std::span(expected).first(3),
                  1e-6);
      if (!is_missing(expected[3])) check_close(baseline.concordance(), expected[3]);
    }
  }
  check_close(SurvivalBaseline(survival, covariates, sequence(length(survival.values))).residuals(),
              fixture["residuals"].doubles(), 0, 1e-6);
}

TEST_CASE("Clusters that the covariates already hold cannot be tested") {
  const Fixture fixture = Fixture::load("evaluate");
  const Partition labels = partition_of(fixture["partitions"].items()[0]);
  const Outcome same{"binary", Doubles(labels.begin(), labels.end()), 2};
  CHECK(is_missing(
      SurvivalBaseline(fixture["survival"].outcome(), {same}, members_of(labels)).gain(labels).test.p));
}

TEST_CASE("The module score goes by Spearman's correlation, as in R") {
  const Fixture fixture = Fixture::load("evaluate");
  for (const Fixture& item : fixture["partitions"].items()) {
    const Partition labels = partition_of(item);
    std::vector<Doubles> ranks;
    for (const Fixture& module : fixture["modules"].items())
      ranks.push_back(ranks_within(labels, module.doubles()));
    check_close(module_score(labels, ranks, {}), item["module_score"].number());
  }
}

TEST_CASE("The module threshold is inclusive, and a constant module is skipped") {
  const Partition labels{0, 0, 1, 1};
  const Doubles exact = ranks_within(labels, {1, 1, 2, 2}), unrelated = ranks_within(labels, {1, 2, 1, 2});
  const Doubles constant = ranks_within(labels, {3, 3, 3, 3});
  check_close(module_score(labels, {exact, unrelated, constant}, {.threshold = 1, .unrelated = 0.5}), 0.75);
}
