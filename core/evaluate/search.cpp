#include "core/evaluate/search.hpp"

#include <array>

#include "core/base/parallel.hpp"
#include "core/base/registry.hpp"
#include "core/evaluate/shuffles.hpp"
#include "core/evaluate/survival.hpp"
#include "core/stats/ranks.hpp"

namespace cohortree {
namespace {

using Covariates = std::vector<Outcome>;

struct Test {
  std::string_view name;
  SearchedTest (*plain)(const Partition&, const Outcome&, const Covariates&);
  // What is shuffled in the outcome's place.
  ShuffleTest (*shuffled)(const Outcome&, const Covariates&);
};

constexpr std::array kTests{
    Test{"chi-squared",
         [](const Partition& labels, const Outcome& outcome, const Covariates&) {
           return SearchedTest{chi_squared_across(cross_table(labels, partition_by(outcome.values)))};
         },
         [](const Outcome& outcome, const Covariates&) { return ShuffleTest(outcome.values, true); }},
    Test{"anova",
         [](const Partition& labels, const Outcome& outcome, const Covariates&) {
           return SearchedTest{anova_across(labels, outcome.values)};
         },
         [](const Outcome& outcome, const Covariates&) { return ShuffleTest(outcome.values, false); }},
    Test{"kruskal-wallis",
         [](const Partition& labels, const Outcome& outcome, const Covariates&) {
           return SearchedTest{kruskal_wallis_across(labels, ranks_within(labels, outcome.values))};
         },
         [](const Outcome& outcome, const Covariates&) {
           return ShuffleTest(rank_values(outcome.values).values, false);
         }},
    // Shuffling the residuals keeps what the covariates explain, and needs no new Cox fit.
    Test{"cox",
         [](const Partition& labels, const Outcome& outcome, const Covariates& covariates) {
           const SurvivalBaseline baseline(outcome, covariates, members_of(labels));
           const SurvivalGain gain = baseline.gain(labels);
           return SearchedTest{.plain = gain.test,
                               .concordance = gain.concordance,
                               .concordance_covariates = baseline.concordance()};
         },
         [](const Outcome& outcome, const Covariates& covariates) {
           const SurvivalBaseline baseline(outcome, covariates, sequence(length(outcome.values)));
           return ShuffleTest(baseline.residuals(), false);
         }},
};

// A shuffle that gives the observed table again must count as a tie, whatever the rounding.
constexpr double kTie = 1 + 1e-9;

}  // namespace

std::vector<SearchedTest> test_after_search(const std::vector<Partition>& asked,
                                            const std::vector<Partition>& searched, const Outcome& outcome,
                                            const std::vector<Outcome>& covariates,
                                            const SearchOptions& options) {
  const Test& test = find_method(kTests, options.test, "test");
  const ShuffleTest shuffles = test.shuffled(outcome, covariates);
  const Doubles smallest = shuffles.smallest_shuffled(searched, options.permutations, options.seed);
  std::vector<SearchedTest> results(asked.size());
  parallel_for(length(asked), [&](int a) {
    SearchedTest& result = results[a] = test.plain(asked[a], outcome, covariates);
    const double observed = shuffles.observed(asked[a]);
    if (is_missing(result.plain.p) || is_missing(observed)) return;
    const auto as_good = std::ranges::count_if(smallest, [&](double p) { return p <= observed * kTie; });
    const double share = (static_cast<double>(as_good) + 1) / (options.permutations + 1);
    result.p_search = std::max(share, result.plain.p);
    result.is_bound = as_good == 0 && share >= result.plain.p;
  });
  return results;
}

}  // namespace cohortree
