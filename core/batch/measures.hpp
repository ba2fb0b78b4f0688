#pragma once

// How strongly one variable, such as the batch, shows in the data.

#include "core/base/matrix.hpp"
#include "core/evaluate/partition.hpp"

namespace cohortree {

// The dispersion separability criterion: the spread of the groups' means over the spread within them. Each
// feature counts over the samples that have it. Missing if nothing varies within any group.
double dispersion_separability(const Matrix& data, const Partition& groups);

// The R² of `values` on the groups, or on a straight line through the known values of `variable`.
double share_between_groups(const Doubles& values, const Partition& groups);
double share_along_line(const Doubles& values, const Doubles& variable);

// The mean silhouette width of two or more groups of points on a line, without their n² distances.
double silhouette_on_line(const Doubles& values, const Partition& groups);

}  // namespace cohortree
