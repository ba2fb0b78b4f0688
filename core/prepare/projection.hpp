#pragma once

#include "core/base/matrix.hpp"

namespace cohortree {

struct Projection {
  // Two columns. Missing for an absent sample, and 0 for a component that the data does not have.
  Matrix scores;
  // Of the total variance.
  Doubles shares;
};

// A layer's first two principal components, for looking at. Medians stand in for missing values.
Projection project_samples(Matrix data);

}  // namespace cohortree
