#include "core/compare/resampling.hpp"

#include <array>
#include <set>

#include "core/base/errors.hpp"
#include "core/base/random.hpp"
#include "core/base/registry.hpp"

namespace cohortree {
namespace {

constexpr int kResamplingStream = 42;

using Subsets = std::vector<Ints>;

Subsets leave_out_each(const Doubles& fold_of) {
  Subsets subsets;
  for (const double fold : std::set(fold_of.begin(), fold_of.end())) {
    Ints& rows = subsets.emplace_back();
    for (int i = 0; i < length(fold_of); ++i)
      if (fold_of[i] != fold) rows.push_back(i);
  }
  return subsets;
}

// The strata in random order, one after another, each shuffled within itself.
Ints line_up(const Ints& order, const Ints& strata, Random& random) {
  Subsets groups;
  Ints group_of(order.size(), -1), line;
  for (const int sample : order) {
    int& group = group_of[strata[sample]];
    if (group < 0) {
      group = length(groups);
      groups.emplace_back();
    }
    groups[group].push_back(sample);
  }
  random.shuffle(groups);
  for (Ints& group : groups) {
    random.shuffle(group);
    line.insert(line.end(), group.begin(), group.end());
  }
  return line;
}

// Deals the line out like cards, or cuts it into consecutive blocks.
Subsets cross_validate(const Ints& line, int folds, bool in_blocks) {
  const int n = length(line);
  require(folds <= n, "There cannot be more folds than samples.");
  Doubles fold_of(n);
  for (int t = 0; t < n; ++t) {
    const int fold = in_blocks ? t * folds / n : t % folds;
    fold_of[line[t]] = fold;
  }
  return leave_out_each(fold_of);
}

struct Scheme {
  std::string_view name;
  Subsets (*draw)(const Ints& order, const Ints& strata, int folds, Random& random);
};

constexpr std::array kSchemes{
    Scheme{"plain",
           [](const Ints& order, const Ints&, int folds, Random& random) {
             return cross_validate(line_up(order, Ints(order.size()), random), folds, false);
           }},
    Scheme{"stratified",
           [](const Ints& order, const Ints& strata, int folds, Random& random) {
             return cross_validate(line_up(order, strata, random), folds, false);
           }},
    Scheme{"anti-stratified",
           [](const Ints& order, const Ints& strata, int folds, Random& random) {
             return cross_validate(line_up(order, strata, random), folds, true);
           }},
    Scheme{"bootstrap",
           [](const Ints& order, const Ints&, int folds, Random& random) {
             Subsets subsets(folds, Ints(order.size()));
             for (Ints& rows : subsets) {
               for (int& row : rows) row = order[random.below(length(order))];
               std::ranges::sort(rows);
             }
             return subsets;
           }},
};

void add_repeat(std::vector<Resample>& resamples, int repeat, int samples, Subsets subsets) {
  resamples.push_back({repeat, 0, sequence(samples)});
  for (int f = 0; f < length(subsets); ++f) resamples.push_back({repeat, f + 1, std::move(subsets[f])});
}

}  // namespace

std::vector<Resample> draw_resamples(const Ints& order, const Ints& strata,
                                     const ResamplingOptions& options) {
  const Scheme& scheme = find_method(kSchemes, options.scheme, "resampling scheme");
  std::vector<Resample> resamples;
  for (int repeat = 1; repeat <= options.repeats; ++repeat) {
    Random random(options.seed, {kResamplingStream, repeat});
    add_repeat(resamples, repeat, length(order), scheme.draw(order, strata, options.folds, random));
  }
  return resamples;
}

std::vector<Resample> given_resamples(const std::vector<Doubles>& folds) {
  std::vector<Resample> resamples;
  for (int repeat = 0; repeat < length(folds); ++repeat)
    add_repeat(resamples, repeat + 1, length(folds[repeat]), leave_out_each(folds[repeat]));
  return resamples;
}

}  // namespace cohortree
