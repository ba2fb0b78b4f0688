#pragma once

// Eigenvalues and eigenvectors of symmetric matrices.

#include <functional>

#include "core/base/matrix.hpp"

namespace cohortree {

struct Eigenpairs {
  // From the largest down.
  Doubles values;
  // One orthonormal row a value.
  Matrix vectors;
};

// All of them, in cubic time: for small matrices.
Eigenpairs all_eigenpairs(const Matrix& symmetric);

// Writes A x to `product`, for a symmetric A.
using SymmetricProduct = std::function<void(const double* x, double* product)>;

// The `count` largest, repeated ones included, to working precision.
Eigenpairs leading_eigenpairs(int size, const SymmetricProduct& multiply, int count);
Eigenpairs leading_eigenpairs(const Matrix& symmetric, int count);

}  // namespace cohortree
