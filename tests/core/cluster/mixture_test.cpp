#include "core/cluster/mixture.hpp"

#include "core/embed/pca.hpp"
#include "tests/core/cluster/datasets.hpp"

namespace cohortree {
namespace {

TEST_CASE("every covariance model equals mclust's from the same start, with and without the prior") {
  for_each_dataset(Fixture::load("mixtures"), [](const Matrix& data, const Fixture& expected) {
    const Mixtures mixtures(data);
    for (const bool prior : {true, false}) {
      const Fixture fits = expected[prior ? "with_prior" : "without_prior"];
      for (const std::string& model : fits.keys()) {
        INFO(model, " with prior ", prior);
        const MixtureFit fit =
            mixtures.fit_from(expected["start"].ints(-1), 3, {.models = {model}, .prior = prior});
        check_close(fit.log_likelihood, fits[model]["log_likelihood"].number(), 1e-8);
        check_close(fit.bic, fits[model]["bic"].number(), 1e-8);
      }
    }
  });
}

TEST_CASE("mixtures start where Mclust does, and choose its model and clusters") {
  for_each_dataset(Fixture::load("mixtures"), [](const Matrix& data, const Fixture& expected) {
    const MixtureStart start(data);
    const Mixtures mixtures(data);
    for (int k = 2; k <= 6; ++k) {
      INFO("k = ", k);
      const Fixture chosen = expected["chosen"].items()[k - 2];
      CHECK(start.partition(k) == chosen["start"].ints(-1));
      const MixtureFit fit = mixtures.fit(k, {});
      CHECK(fit.model == chosen["model"].text());
      CHECK(fit.labels == chosen["labels"].ints(-1));
      check_close(fit.bic, chosen["bic"].number(), 1e-8);
    }
  });
}

TEST_CASE("one full component without the prior is the Gaussian of the sample covariance") {
  // Enough terms that they are not kept between passes, and axes too many to be tracked.
  Random random(1);
  const int n = 1000, p = 92;
  const Matrix data = normal_matrix(random, n, p);
  double expected = -0.5 * n * p * (1 + std::log(2 * std::numbers::pi));
  for (const double variance : principal_components(data, p).variances)
    expected -= 0.5 * n * std::log(variance);
  const Mixtures mixtures(data);
  for (const char* model : {"EEE", "EEV", "VEV", "VVV"})
    check_close(mixtures.fit(1, {.models = {model}, .prior = false}).log_likelihood, expected);
}

TEST_CASE("mixtures find groups so far apart that their odds overflow, in a cohort too large for one tree") {
  CHECK(Mixtures(separated_groups(3, 2100, 2)).fit(3, {}).labels == cyclic_labels(3, 2100));
}

TEST_CASE("a constant or repeated feature leaves the diagonal models") {
  Matrix data = separated_groups(3, 60, 4);
  data.col(0).setConstant(0.1);
  data.col(1) = data.col(2);
  const Mixtures mixtures(data);
  CHECK(mixtures.fit(3, {}).labels == cyclic_labels(3, 60));
  const MixtureFit full = mixtures.fit(3, {.models = {"VVV"}});
  CHECK(full.labels.empty());
  CHECK_FALSE(full.failure.empty());
}

TEST_CASE("clusters of copies need the prior, and a failure says why") {
  for (const int features : {1, 2}) {
    const Mixtures mixtures(repeated_points(3, 30, features));
    CHECK(mixtures.fit(3, {}).labels == cyclic_labels(3, 30));
    const MixtureFit plain = mixtures.fit(3, {.prior = false});
    CHECK(plain.labels.empty());
    CHECK(is_missing(plain.bic));
    CHECK_FALSE(plain.failure.empty());
    CHECK(Mixtures(repeated_points(1, 9, features)).fit(2, {}).labels.empty());
  }
}

TEST_CASE("mixtures take tiny cohorts, and refuse unknown models and missing values") {
  Matrix data = repeated_points(2, 2, 3);
  CHECK(Mixtures(data).fit(2, {}).labels == sequence(2));
  CHECK(Mixtures(data.topRows(1)).fit(1, {}).labels.empty());
  CHECK(Mixtures(dataset("line")).fit(2, {.models = {"VVV"}}).model == "V");
  CHECK_THROWS_AS(Mixtures(data).fit(3, {}), std::invalid_argument);
  CHECK_THROWS_AS(Mixtures(data).fit(2, {.models = {"XYZ"}}), std::invalid_argument);
  data(0, 0) = kMissing;
  CHECK_THROWS_AS(Mixtures{data}, std::invalid_argument);
}

}  // namespace
}  // namespace cohortree
