#pragma once

#include <string_view>

#include "core/base/matrix.hpp"
#include "core/distance/condensed.hpp"

namespace cohortree {

// Distances between the rows of `data`: euclidean, manhattan, maximum, canberra and binary as in R's `dist`,
// cosine as 1 − cos, and pearson and spearman as (1 − r) / 2. A pair is compared on the features that both
// samples have. Throws SampleError for a pair that has no distance.
Distances compute_distances(const Matrix& data, std::string_view name);

// Multiplies by weight / the largest distance among the first `samples`, which puts layers of any scale on
// one footing.
void scale_to_weight(Distances& distances, double weight, int samples);
void add_distances(Distances& total, const Distances& layer);

}  // namespace cohortree
