#pragma once

#include <Eigen/Core>
#include <span>

#include "core/base/numbers.hpp"

namespace cohortree {

// One row a sample, one column a feature. NaN is a missing value.
using Matrix = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
using Vector = Eigen::VectorXd;

inline std::span<const double> row_of(const Matrix& matrix, int row) {
  return {matrix.data() + row * matrix.cols(), static_cast<std::size_t>(matrix.cols())};
}

}  // namespace cohortree
