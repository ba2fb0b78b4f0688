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
  bool converged = true;
};

// All of them, in cubic time: for small matrices.
Eigenpairs all_eigenpairs(const Matrix& symmetric);

// Writes A x to `product`, for a symmetric A.
using SymmetricProduct = std::function<void(const double* x, double* product)>;

// The `count` largest, repeated ones included, each with |A v − λ v| ≤ tolerance · |λ| or at rounding level.
Eigenpairs leading_eigenpairs(int size, const SymmetricProduct& multiply, int count,
                              double tolerance = 1e-13);
Eigenpairs leading_eigenpairs(const Matrix& symmetric, int count);

}  // namespace cohortree
