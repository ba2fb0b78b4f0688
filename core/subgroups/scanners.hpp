#pragma once

// Each test again, as one pass over the samples that serves all splits at once and computes no effects. That
// is what makes thousands of shuffles cheap.

#include <functional>

#include "core/stats/outcome.hpp"
#include "core/stats/two_sample.hpp"
#include "core/subgroups/nesting.hpp"

namespace cohortree {

// Writes one p-value for each split. Only the smallest matters in a shuffle, so one that cannot be under
// `ceiling` may be left out, as NaN. The outcome and the nesting must outlive the scanner.
using Scanner = std::function<void(const Arrangement&, double ceiling, Doubles& p)>;

Scanner scan_welch(const Outcome& outcome, const Nesting& nesting);
Scanner scan_student(const Outcome& outcome, const Nesting& nesting);
Scanner scan_rank_sum(const Outcome& outcome, const Nesting& nesting);
Scanner scan_log_rank(const Outcome& outcome, const Nesting& nesting);
Scanner scan_chi_squared(const Outcome& outcome, const Nesting& nesting);
// Exact for two categories, and fisher_approximation for more.
Scanner scan_fisher(const Outcome& outcome, const Nesting& nesting);

// The moments of a variable on every side.
class SideMoments {
 public:
  explicit SideMoments(const Doubles& values);
  std::vector<Moments> operator()(const Arrangement& arrangement, const Nesting& nesting) const;

 private:
  Ints known_;
  // Less their median, so that sums of squares keep their digits.
  Doubles values_;
};

}  // namespace cohortree
