#include "core/evaluate/module_score.hpp"

#include "core/evaluate/summary.hpp"

namespace cohortree {
namespace {

double score_module(const Partition& labels, int clusters, const Doubles& ranks,
                    const ModuleOptions& options) {
  Doubles sums(clusters), sizes(clusters);
  double known = 0, squares = 0;
  for (int i = 0; i < length(labels); ++i) {
    if (is_missing(ranks[i])) continue;
    sums[labels[i]] += ranks[i];
    ++sizes[labels[i]];
    ++known;
    squares += square(ranks[i]);
  }
  // Ranks are halves of whole numbers, so these differences are exact.
  const double mean = (known + 1) / 2, spread = squares - known * square(mean);
  int defined = 0, high = 0, low = 0;
  for (int c = 0; c < clusters; ++c) {
    const double scale = spread * sizes[c] * (known - sizes[c]) / known;
    if (!(scale > 0)) continue;
    const double correlation = (sums[c] - sizes[c] * mean) / std::sqrt(scale);
    ++defined;
    if (correlation >= options.threshold) ++high;
    if (correlation <= -options.threshold) ++low;
  }
  if (defined == 0) return kMissing;
  if (high + low == 0) return options.unrelated;
  return static_cast<double>(std::min(1, high) + std::min(1, low)) / (high + low);
}

}  // namespace

double module_score(const Partition& labels, const std::vector<Doubles>& ranks,
                    const ModuleOptions& options) {
  const int clusters = length(cluster_sizes(labels));
  Doubles scores;
  for (const Doubles& module : ranks) scores.push_back(score_module(labels, clusters, module, options));
  return summarise(scores).mean;
}

}  // namespace cohortree
