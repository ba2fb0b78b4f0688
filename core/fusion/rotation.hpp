#pragma once

#include "core/base/matrix.hpp"

namespace cohortree {

// Clusters from the first k columns of `eigenvectors`: the rows, at unit length, are rotated until they lie
// nearest the axes (Yu and Shi 2003). The best of several starts is kept, and none depends on the samples'
// order. Labels are by first appearance, and may be fewer than k.
Ints rotate_to_clusters(const Matrix& eigenvectors, int k);

// The rows from the shortest to the longest: an order that follows the samples, not their places in a file.
Ints rows_by_length(const Matrix& rows);

}  // namespace cohortree
