#include "core/explain/describe.hpp"

#include "core/explain/kaplan_meier.hpp"
#include "tests/core/support/checks.hpp"
#include "tests/core/support/fixture.hpp"

namespace cohortree {

TEST_CASE("box statistics equal R's, with ties, gaps and a large offset") {
  for (const Fixture& expected : Fixture::load("explain")["spreads"].items()) {
    const Spread box = describe_values(expected["values"].doubles());
    CHECK(box.known == expected["known"].integer());
    check_close(box.mean, expected["mean"].number());
    check_close(box.sd, expected["sd"].number());
    check_close(Doubles{box.least, box.lower_quartile, box.median, box.upper_quartile, box.most},
                expected["quantiles"].doubles());
    check_close(Doubles{box.lower_whisker, box.upper_whisker}, expected["whiskers"].doubles());
  }
}

TEST_CASE("a group with no known value has no statistics and no curve") {
  const Spread box = describe_values({kMissing, kMissing});
  CHECK(box.known == 0);
  CHECK(is_missing(box.median));
  const SurvivalCurve curve = kaplan_meier({"survival", {3, kMissing}, 0, {kMissing, 1}});
  CHECK(curve.time.empty());
  CHECK(is_missing(curve.median.value));
}

TEST_CASE("levels are counted without the gaps, and an unused level counts 0") {
  CHECK(count_levels({"categorical", {2, 0, kMissing, 2}, 4, {}}) == Ints{1, 0, 2, 0});
}

TEST_CASE("Kaplan-Meier curves, bands and medians equal survfit's") {
  for (const Fixture& expected : Fixture::load("explain")["curves"].items()) {
    const SurvivalCurve curve = kaplan_meier(expected["outcome"].outcome());
    CHECK(curve.time == expected["time"].doubles());
    CHECK(curve.at_risk == expected["at_risk"].ints());
    CHECK(curve.events == expected["events"].ints());
    CHECK(curve.censored == expected["censored"].ints());
    check_close(curve.survival, expected["survival"].doubles());
    check_close(curve.lower, expected["lower"].doubles());
    check_close(curve.upper, expected["upper"].doubles());
    check_close(Doubles{curve.median.value, curve.median.lower, curve.median.upper},
                expected["median"].doubles());
  }
}

}  // namespace cohortree
