#include "core/subgroups/split_tests.hpp"

#include "core/stats/corrections.hpp"
#include "tests/core/support/checks.hpp"
#include "tests/core/support/fixture.hpp"

using namespace cohortree;

namespace {

TestResult test_first(int on_left, const Outcome& outcome, const std::string& test,
                      const std::vector<Outcome>& covariates = {}) {
  const int n = length(outcome.values);
  const Sides sides = sides_of({.n_left = on_left, .n_right = n - on_left}, sequence(n));
  return test_sides({outcome, test, sequence(length(covariates))}, covariates, sides, {2000, Random(1)});
}

void check_against_r(const TestResult& result, const Fixture& expected, double tolerance) {
  check_close(result.p, expected["p"].number(), tolerance);
  if (is_missing(result.p)) CHECK(!result.note.empty());
  if (expected.has("statistic"))
    check_close(result.statistic, expected["statistic"].number(), tolerance, 1e-14);
  if (expected.has("standardised"))
    check_close(result.standardised.value, expected["standardised"].number(), tolerance);
  if (expected.has("effect"))
    check_close(Doubles{result.effect.value, result.effect.lower, result.effect.upper},
                expected["effect"].doubles(), tolerance);
}

Outcome numeric(Doubles values) { return {"numeric", std::move(values), 0, {}}; }

}  // namespace

TEST_CASE("every test and effect equals R's, or is missing with a reason where R has none") {
  const Fixture cases = Fixture::load("split_tests")["cases"];
  for (const std::string& name : cases.keys()) {
    for (const std::string& test : cases[name]["expected"].keys()) {
      INFO(name, " ", test);
      const TestResult result =
          test_first(cases[name]["on_left"].integer(), cases[name]["outcome"].outcome(), test);
      CHECK(result.test == test);
      check_against_r(result, cases[name]["expected"][test], 1e-8);
    }
  }
}

TEST_CASE("with covariates, every model equals R's") {
  const Fixture adjusted = Fixture::load("split_tests")["adjusted"];
  std::vector<Outcome> covariates;
  for (const Fixture& covariate : adjusted["covariates"].items()) covariates.push_back(covariate.outcome());
  for (const Fixture& model : adjusted["cases"].items()) {
    const TestResult result = test_first(adjusted["on_left"].integer(), model["outcome"].outcome(),
                                         model["test"].text(), covariates);
    INFO(result.test);
    CHECK(result.test == model["expected"]["test"].text());
    check_against_r(result, model["expected"], 1e-7);
  }
}

TEST_CASE("separation and confounding give a reason and no p-value") {
  const Outcome age = numeric({51, 64, 47, 70, 58, 62, 49, 66, 55, 60, 53, 68});
  const auto note_of = [](const Outcome& outcome, const std::string& test, const Outcome& covariate) {
    const TestResult result = test_first(6, outcome, test, {covariate});
    CHECK(is_missing(result.p));
    return result.note;
  };
  const Outcome only_on_left{"binary", {1, 0, 1, 1, 0, 1, 0, 0, 0, 0, 0, 0}, 2, {}};
  CHECK(note_of(only_on_left, "fisher", age).starts_with("separation: the side"));
  const Outcome over_sixty{"binary", {0, 1, 0, 1, 0, 1, 0, 1, 0, 0, 0, 1}, 2, {}};
  CHECK(note_of(over_sixty, "fisher", age).starts_with("separation: a covariate"));
  const Outcome level_on_left{"categorical", {2, 2, 0, 1, 0, 1, 0, 1, 1, 0, 1, 0}, 3, {}};
  CHECK(note_of(level_on_left, "fisher", age).starts_with("separation: the side"));
  const Outcome deaths_on_left{"survival", {5, 3, 8, 2, 9, 4, 6, 7, 10, 11, 12, 13}, 0, only_on_left.values};
  CHECK(note_of(deaths_on_left, "log-rank", age).starts_with("separation: the side"));
  const Outcome site{"binary", {0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1}, 2, {}};
  CHECK(note_of(age, "welch", site) == "the covariates already tell the sides apart");
  CHECK(note_of(age, "welch", age) == "the model fits the outcome perfectly");
}

TEST_CASE("a table too large for the exact test says which test stood in") {
  Random random(1);
  for (const auto& [samples, expected] : {std::pair(6000, "chi-squared"), {400, "fisher-monte-carlo"}}) {
    Outcome many{"categorical", Doubles(samples), 60, {}};
    for (double& level : many.values) level = random.below(many.levels);
    const TestResult result = test_first(samples / 2, many, "fisher");
    CHECK(result.test == expected);
    check_close(result.p, test_first(samples / 2, many, "chi-squared").p, 0, 0.1);
  }
}

TEST_CASE("Benjamini–Hochberg equals R's") {
  const Fixture fixture = Fixture::load("split_tests")["benjamini_hochberg"];
  check_close(benjamini_hochberg(fixture["p"].doubles()), fixture["expected"].doubles());
}
