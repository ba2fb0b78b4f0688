// The one place where Eigen's solver, which is slow to compile, is instantiated.

#include <Eigen/Eigenvalues>

#include "core/linalg/eigenpairs.hpp"

namespace cohortree {

Eigenpairs all_eigenpairs(const Matrix& symmetric) {
  const int size = symmetric.rows();
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver(symmetric);
  Eigenpairs pairs{Doubles(size), Matrix(size, size), solver.info() == Eigen::Success};
  for (int i = 0; i < size; ++i) {
    pairs.values[i] = solver.eigenvalues()[size - 1 - i];
    std::copy_n(&solver.eigenvectors()(0, size - 1 - i), size, &pairs.vectors(i, 0));
  }
  return pairs;
}

}  // namespace cohortree
