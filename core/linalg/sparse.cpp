#include "core/linalg/sparse.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace cohortree {

Sparse transposed(const Sparse& matrix) {
  Sparse result{Ints(matrix.start.size()), Ints(matrix.columns.size()), Doubles(matrix.values.size())};
  for (const int column : matrix.columns) ++result.start[column + 1];
  std::partial_sum(result.start.begin(), result.start.end(), result.start.begin());
  Ints next = result.start;
  for (int row = 0; row < matrix.size(); ++row)
    for (const int entry : matrix.entries(row)) {
      const int place = next[matrix.columns[entry]]++;
      result.columns[place] = row;
      result.values[place] = matrix.values[entry];
    }
  return result;
}

Sparse symmetrised(const Sparse& matrix, const std::function<double(double, double)>& combine) {
  const int size = matrix.size();
  const Sparse inward = transposed(matrix), outward = transposed(inward);
  Sparse result;
  for (int row = 0; row < size; ++row) {
    const auto column_at = [&](const Sparse& side, int entry) {
      return entry < side.start[row + 1] ? side.columns[entry] : size;
    };
    for (int a = outward.start[row], b = inward.start[row];;) {
      const int column = std::min(column_at(outward, a), column_at(inward, b));
      if (column == size) break;
      const double out = column_at(outward, a) == column ? outward.values[a++] : 0;
      const double in = column_at(inward, b) == column ? inward.values[b++] : 0;
      result.add(column, combine(out, in));
    }
    result.end_row();
  }
  return result;
}

Sparse filtered(const Sparse& matrix, const std::function<bool(int, int, double)>& keep) {
  Sparse result;
  for (int row = 0; row < matrix.size(); ++row) {
    for (const int entry : matrix.entries(row))
      if (keep(row, matrix.columns[entry], matrix.values[entry]))
        result.add(matrix.columns[entry], matrix.values[entry]);
    result.end_row();
  }
  return result;
}

void multiply(const Sparse& matrix, const double* x, double* product) {
  for (int row = 0; row < matrix.size(); ++row) {
    double sum = 0;
    for (const int entry : matrix.entries(row)) sum += matrix.values[entry] * x[matrix.columns[entry]];
    product[row] = sum;
  }
}

Doubles row_sums(const Sparse& matrix) {
  Doubles sums(matrix.size());
  multiply(matrix, Doubles(matrix.size(), 1).data(), sums.data());
  return sums;
}

std::vector<Ints> connected_parts(const Sparse& graph) {
  std::vector<Ints> parts;
  std::vector<char> reached(graph.size());
  for (int first = 0; first < graph.size(); ++first) {
    if (std::exchange(reached[first], 1) == 1) continue;
    Ints& part = parts.emplace_back(1, first);
    for (int next = 0; next < length(part); ++next)
      for (const int edge : graph.entries(part[next]))
        if (std::exchange(reached[graph.columns[edge]], 1) == 0) part.push_back(graph.columns[edge]);
  }
  std::ranges::stable_sort(parts, std::greater(), length<Ints>);
  return parts;
}

}  // namespace cohortree
