#include "core/cluster/mixture.hpp"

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
      const Fixture chosen = expected["chosen"].items()[k - 1];
      CHECK(start.partition(k) == chosen["start"].ints(-1));
      const MixtureFit fit = mixtures.fit(k, {});
      CHECK(fit.model == chosen["model"].text());
      CHECK(fit.labels == chosen["labels"].ints(-1));
      check_close(fit.bic, chosen["bic"].number(), 1e-8);
    }
  });
}

}  // namespace
}  // namespace cohortree
