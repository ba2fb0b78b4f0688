#include "core/prepare/columns.hpp"

#include <algorithm>

#include "core/base/parallel.hpp"

namespace cohortree {
namespace {

double median_of(Doubles& values) {
  if (values.empty()) return kMissing;
  const auto middle = values.begin() + length(values) / 2;
  std::nth_element(values.begin(), middle, values.end());
  return length(values) % 2 == 1 ? *middle : (*middle + *std::max_element(values.begin(), middle)) / 2;
}

}  // namespace

ColumnSummaries summarise_columns(const Matrix& data) {
  const int columns = data.cols();
  ColumnSummaries result{Ints(columns), Doubles(columns), Doubles(columns)};
  parallel_ranges(columns, 256, [&](int begin, int end) {
    const int width = end - begin;
    Doubles known(width), sum(width), least(width, kInfinity), most(width, -kInfinity), squares(width);
    for (int i = 0; i < data.rows(); ++i) {
      const double* row = &data(i, begin);
      for (int j = 0; j < width; ++j) {
        known[j] += is_missing(row[j]) ? 0.0 : 1.0;
        sum[j] += is_missing(row[j]) ? 0.0 : row[j];
        least[j] = std::min(least[j], row[j]);
        most[j] = std::max(most[j], row[j]);
      }
    }
    double* mean = &result.mean[begin];
    // The rounded mean of equal values can differ from them, which would give a constant a variance.
    for (int j = 0; j < width; ++j) mean[j] = least[j] == most[j] ? least[j] : sum[j] / known[j];
    for (int i = 0; i < data.rows(); ++i) {
      const double* row = &data(i, begin);
      for (int j = 0; j < width; ++j) squares[j] += std::max(0.0, square(row[j] - mean[j]));
    }
    for (int j = 0; j < width; ++j) {
      result.known[begin + j] = static_cast<int>(known[j]);
      result.variance[begin + j] = known[j] > 1 ? squares[j] / (known[j] - 1) : 0;
    }
  });
  return result;
}

Ints by_falling_variance(const Matrix& data) {
  const Doubles variance = summarise_columns(data).variance;
  Ints order = sequence(length(variance));
  std::ranges::stable_sort(order, [&](int a, int b) { return variance[a] > variance[b]; });
  return order;
}

Doubles column_medians(const Matrix& data, const Ints& columns) {
  Doubles medians(columns.size());
  // Neighbouring features are gathered together, since they share cache lines.
  parallel_ranges(length(columns), 16, [&](int begin, int end) {
    std::vector<Doubles> known(end - begin);
    for (Doubles& values : known) values.reserve(data.rows());
    for (int i = 0; i < data.rows(); ++i)
      for (int c = begin; c < end; ++c)
        if (const double value = data(i, columns[c]); !is_missing(value)) known[c - begin].push_back(value);
    for (int c = begin; c < end; ++c) medians[c] = median_of(known[c - begin]);
  });
  return medians;
}

Ints incomplete_columns(const Matrix& data) {
  Ints gaps(data.cols()), columns;
  for (int i = 0; i < data.rows(); ++i)
    for (int j = 0; j < data.cols(); ++j) gaps[j] += is_missing(data(i, j)) ? 1 : 0;
  for (int j = 0; j < data.cols(); ++j)
    if (gaps[j] > 0) columns.push_back(j);
  return columns;
}

Ints present_rows(const Matrix& data) {
  Ints rows;
  for (int i = 0; i < data.rows(); ++i)
    if (!std::ranges::all_of(row_of(data, i), is_missing)) rows.push_back(i);
  return rows;
}

}  // namespace cohortree
