#pragma once

#include "core/models/fit.hpp"

namespace cohortree {

// Cox regression with Efron's ties, as R's `coxph`. Nothing may be missing, and the columns of `design` must
// be independent (see independent_columns). With no columns it gives the likelihood of the null model.
ModelFit fit_cox(const Doubles& times, const Doubles& events, const Matrix& design);

}  // namespace cohortree
