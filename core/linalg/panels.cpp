#include "core/linalg/panels.hpp"

#include "core/base/errors.hpp"

namespace cohortree {

Panels::Panels(int rows, int columns, const std::function<void(int, double*)>& fill)
    : rows_(rows), columns_(columns) {
  const int padded = (rows + kRows - 1) / kRows * kRows;
  values_ = std::make_unique_for_overwrite<double[]>(checked_length(std::int64_t{padded} * columns));
  parallel_ranges(padded, 16 * kRows, [&](int begin, int end) {
    Doubles row(columns);
    for (int i = begin; i < end; ++i) {
      if (i < rows)
        fill(i, row.data());
      else
        std::fill(row.begin(), row.end(), 0.0);
      double* lane = values_.get() + (i - i % kRows) * columns + i % kRows;
      for (int k = 0; k < columns; ++k) lane[kRows * k] = row[k];
    }
  });
}

Panels::Panels(const Matrix& matrix)
    : Panels(matrix.rows(), matrix.cols(),
             [&](int i, double* row) { std::ranges::copy(row_of(matrix, i), row); }) {}

namespace {

void visit_blocks(int rows, int columns, bool upper_only, const std::function<void(Block&)>& visit) {
  std::vector<std::pair<int, int>> corners;
  for (int row = 0; row < rows; row += Block::kSide)
    for (int column = upper_only ? row : 0; column < columns; column += Block::kSide)
      corners.emplace_back(row, column);
  Progress progress(length(corners));
  parallel_for(length(corners), [&](int task) {
    const auto [row, column] = corners[task];
    Block block{
        row, std::min(rows, row + Block::kSide), column, std::min(columns, column + Block::kSide), {}};
    visit(block);
    progress.advance();
  });
}

}  // namespace

void for_each_block(int rows, int columns, const std::function<void(Block&)>& visit) {
  visit_blocks(rows, columns, false, visit);
}

void for_each_block(int side, const std::function<void(Block&)>& visit) {
  visit_blocks(side, side, true, visit);
}

}  // namespace cohortree
