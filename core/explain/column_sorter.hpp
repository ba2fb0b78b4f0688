#pragma once

// Sorts a few neighbouring columns of a matrix at once, with Batcher's merge-exchange network.
// A network makes the same comparisons whatever the values, so one SIMD instruction serves several columns,
// no branch is mispredicted, and rows are read as they lie in memory.

#include <array>
#include <span>
#include <utility>

#include "core/base/matrix.hpp"

namespace cohortree {

class ColumnSorter {
 public:
  static constexpr int kWidth = 8;
  // The known values of each column, from the smallest up.
  using Columns = std::array<Doubles, kWidth>;

  // `matrix` must outlive the sorter.
  explicit ColumnSorter(const Matrix& matrix);

  // Sorts kWidth columns from `first`; those past the last column come back empty. Thread-safe.
  Columns sort(int first) const;

 private:
  const Matrix& matrix_;
  // The pairs of rows to put in order, one after another.
  std::vector<std::pair<int, int>> network_;
};

}  // namespace cohortree
