#pragma once

#include <algorithm>

#include "core/base/random.hpp"
#include "core/stats/distributions.hpp"

namespace cohortree {

// How many of `marked` samples are among `drawn` taken from marked + others.
struct Hypergeometric {
  int marked, others, drawn;

  int least() const { return std::max(0, drawn - others); }
  int most() const { return std::min(drawn, marked); }
  int mode() const { return static_cast<int>((drawn + 1.0) * (marked + 1.0) / (marked + others + 2.0)); }
  double log_ways(int count) const { return log_choose(marked, count) + log_choose(others, drawn - count); }
  double log_probability(int count) const { return log_ways(count) - log_choose(marked + others, drawn); }
  // P(count + 1) / P(count).
  double step_up(int count) const {
    return (marked - count) * static_cast<double>(drawn - count) /
           ((count + 1.0) * (others - drawn + count + 1));
  }

  // Visits the counts from the mode outwards, each way until visit(count) is false.
  template <class Visit>
  void from_mode(Visit visit) const {
    for (int count = mode(); count <= most() && visit(count);) ++count;
    for (int count = mode() - 1; count >= least() && visit(count);) --count;
  }

  int draw(Random& random) const {
    int low = mode(), high = low;
    double at_low = std::exp(log_probability(low)), at_high = at_low, left = random.uniform() - at_low;
    while (left >= 0 && (low > least() || high < most())) {
      if (high < most()) {
        left -= at_high *= step_up(high++);
        if (left < 0) return high;
      }
      if (low > least()) {
        left -= at_low /= step_up(--low);
        if (left < 0) return low;
      }
    }
    return mode();
  }
};

}  // namespace cohortree
