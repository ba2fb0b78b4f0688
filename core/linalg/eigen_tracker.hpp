#pragma once

#include "core/base/matrix.hpp"
#include "core/base/simd.hpp"

namespace cohortree {

// Decomposes positive semidefinite matrices of one size that change little from one call to the next.
// Small ones take a sweep or two of Jacobi rotations from their last eigenvectors, two matrices to a
// register.
class EigenTracker {
 public:
  // Reads lower triangles. Row m of `values` gets the eigenvalues of matrix m, from the largest down.
  void decompose(const std::vector<Matrix>& matrices, Matrix& values);

  // One row an eigenvalue.
  const Matrix& vectors(int matrix) const { return vectors_[matrix]; }

 private:
  void begin(int count, int size);
  void project(const Matrix& first, const Matrix& second, const Lanes* basis);
  bool is_diagonal() const;
  void sweep(Lanes* basis);
  void read_out(int matrix, const Lanes* basis, Matrix& values);

  int size_ = 0;
  std::vector<Matrix> vectors_;
  // Each pair of matrices' eigenvectors, unsorted, and one pair in that basis.
  std::vector<Lanes> bases_, projected_, scratch_;
  // Every pair of rows, in rounds within which no row comes twice.
  std::vector<std::vector<std::pair<int, int>>> rounds_;
  Ints order_;
};

}  // namespace cohortree
