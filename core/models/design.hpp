#pragma once

#include "core/base/matrix.hpp"
#include "core/stats/outcome.hpp"

namespace cohortree {

// Those of `samples` for which the outcome and every covariate are known.
Ints complete_cases(const Ints& samples, const Outcome& outcome, const std::vector<Outcome>& covariates);

// One row for each of `samples`: a column for a numeric covariate, and for any other an indicator of each
// level after the first. There is no intercept.
Matrix design_matrix(const std::vector<Outcome>& covariates, const Ints& samples);

// A column counts as a combination of others if less than this share of its length is its own, as in R's
// `lm`.
inline constexpr double kRankTolerance = 1e-7;

// What a constant and the columns of a design span.
class OrthogonalBasis {
 public:
  explicit OrthogonalBasis(const Matrix& design);

  // The columns that added a direction.
  const Ints& columns() const { return columns_; }
  // What least squares on the design leaves of `values`.
  Vector residual(Vector values) const;

 private:
  Ints columns_;
  std::vector<Vector> directions_;
};

// The columns, in order, that are neither constant nor a combination of a constant and earlier columns.
Ints independent_columns(const Matrix& design);

}  // namespace cohortree
