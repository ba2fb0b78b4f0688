#pragma once

#include "core/models/fit.hpp"

namespace cohortree {

// Multinomial logistic regression with an intercept; with two classes, logistic regression. Every class from
// 0 to `classes` − 1 must occur, and the columns of `design` must be independent. The coefficients come
// column by column, one for each class after the first. The intercepts are left out.
ModelFit fit_multinomial(const Ints& labels, int classes, const Matrix& design);

}  // namespace cohortree
