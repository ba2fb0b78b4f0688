#include "core/explain/column_sorter.hpp"

#include <algorithm>
#include <bit>

#include "core/base/simd.hpp"

namespace cohortree {

ColumnSorter::ColumnSorter(const Matrix& matrix) : matrix_(matrix) {
  const int rows = static_cast<int>(matrix.rows());
  const int top = static_cast<int>(std::bit_ceil(static_cast<unsigned>(rows)) / 2);
  const auto add_round = [&](int bit, int wanted, int gap) {
    for (int row = 0; row + gap < rows; ++row)
      if ((row & bit) == wanted) network_.emplace_back(row, row + gap);
  };
  // After the rounds for `bit`, rows that far apart are in order.
  for (int bit = top; bit > 0; bit /= 2) {
    add_round(bit, 0, bit);
    for (int reach = top; reach > bit; reach /= 2) add_round(bit, bit, reach - bit);
  }
}

ColumnSorter::Columns ColumnSorter::sort(int first) const {
  const int rows = static_cast<int>(matrix_.rows());
  const int width = std::min(kWidth, static_cast<int>(matrix_.cols()) - first);
  // Missing values become infinite, and so sink to the end.
  Doubles block(rows * kWidth, kInfinity);
  for (int row = 0; row < rows; ++row) {
    double* to = &block[row * kWidth];
    if (width == kWidth) {
      const double* from = &row_of(matrix_, row)[first];
      for (int j = 0; j < kWidth; j += 2)
        store_lanes(to + j, min_lanes(both_lanes(kInfinity), load_lanes(from + j)));
    } else {
      for (int j = 0; j < width; ++j) to[j] = std::min(kInfinity, matrix_(row, first + j));
    }
  }

  double* const values = block.data();
  for (const auto& [earlier, later] : network_) {
    double *low = values + earlier * kWidth, *high = values + later * kWidth;
    for (int j = 0; j < kWidth; j += 2) {
      const Lanes a = load_lanes(low + j), b = load_lanes(high + j);
      store_lanes(low + j, min_lanes(a, b));
      store_lanes(high + j, max_lanes(a, b));
    }
  }

  Columns columns;
  for (int j = 0; j < width; ++j) {
    int known = rows;
    while (known > 0 && block[(known - 1) * kWidth + j] == kInfinity) --known;
    columns[j].resize(known);
    for (int row = 0; row < known; ++row) columns[j][row] = block[row * kWidth + j];
  }
  return columns;
}

}  // namespace cohortree
