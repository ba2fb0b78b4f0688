#pragma once

// Similarities between samples, before they are standardised.

#include "core/base/matrix.hpp"
#include "core/distance/condensed.hpp"

namespace cohortree {

// −d² / 2. Once centred, that of Euclidean distances is the linear kernel, at no cost in the features.
Matrix distance_kernel(const Distances& distances);

// exp(−d² / 2σ²), where σ is `width` times the median distance between samples that differ.
Matrix gaussian_kernel(const Distances& distances, double width);

// For data of 0 and 1: the features that two samples share, out of those that either has.
Matrix jaccard_kernel(const Matrix& data);

}  // namespace cohortree
