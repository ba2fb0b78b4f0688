#pragma once

// Eigenvectors of a random walk's matrix, which need not be symmetric.

#include <functional>

#include "core/base/matrix.hpp"

namespace cohortree {

// Replaces each row x of `vectors` by A x.
using BlockProduct = std::function<void(Matrix& vectors)>;

// One row for each of the `count` eigenvalues nearest to 1, which must be among the largest in modulus: the
// real part of its right eigenvector, of unit length and with its largest entry real. A repeated eigenvalue
// gets an orthonormal basis. The rows that `multiply` is given come in multiples of `block`, or are all.
Matrix dominant_eigenvectors(int size, const BlockProduct& multiply, int count, int block);

}  // namespace cohortree
