#pragma once

#include <functional>

#include "core/models/fit.hpp"

namespace cohortree {

// A concave log-likelihood at one point. Only the lower triangle of `information` is read.
struct Likelihood {
  double value = 0;
  Vector gradient;
  Matrix information;
  Matrix residuals;
};

// Newton's method with step halving. The parameters should be on the scale of standardised columns.
ModelFit maximise(Vector start, const std::function<Likelihood(const Vector&)>& evaluate);

// A design with each column centred and scaled to unit spread, which keeps Newton's steps well conditioned.
struct StandardisedDesign {
  explicit StandardisedDesign(const Matrix& design);

  // Puts a fit's coefficients, one or more for each column in turn, back on the scale of the columns as
  // given.
  void restore_scale(ModelFit& fit) const;

  Matrix values;
  Vector spreads;
};

}  // namespace cohortree
