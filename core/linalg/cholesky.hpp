#pragma once

// Cholesky factors of many small matrices, in place. Only lower triangles are read and written.

#include "core/base/matrix.hpp"
#include "core/linalg/vectors.hpp"

namespace cohortree {

// Replaces A by L, where A = L Lᵀ. False if A is not positive definite.
inline bool factor_cholesky(Matrix& a) {
  for (int i = 0; i < a.rows(); ++i) {
    double* row = &a(i, 0);
    for (int j = 0; j <= i; ++j) {
      const double* earlier = &a(j, 0);
      const double rest = row[j] - dot(row, earlier, j);
      if (j == i && !(rest > 0)) return false;
      row[j] = j == i ? std::sqrt(rest) : rest / earlier[j];
    }
  }
  return true;
}

// Writes L⁻¹, with zeros above the diagonal, to a matrix of the same size.
inline void invert_lower(const Matrix& lower, Matrix& inverse) {
  inverse.setZero();
  for (int i = 0; i < lower.rows(); ++i) {
    const double diagonal = inverse(i, i) = 1 / lower(i, i);
    for (int j = 0; j < i; ++j) add_scaled(&inverse(i, 0), -diagonal * lower(i, j), &inverse(j, 0), j + 1);
  }
}

}  // namespace cohortree
