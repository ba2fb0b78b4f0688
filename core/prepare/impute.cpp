#include "core/prepare/impute.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>

#include "core/linalg/panels.hpp"
#include "core/prepare/columns.hpp"

namespace cohortree {
namespace {

int fill_gaps(Matrix& data, const Ints& columns, const Doubles& fills) {
  int filled = 0;
  for (int i = 0; i < data.rows(); ++i)
    for (int c = 0; c < length(columns); ++c) {
      double& value = data(i, columns[c]);
      if (!is_missing(value) || is_missing(fills[c])) continue;
      value = fills[c];
      ++filled;
    }
  return filled;
}

// Which values were measured, one bit each. It stays true while the gaps are being filled.
class Measured {
 public:
  explicit Measured(const Matrix& data) : words_((data.cols() + 63) / 64), bits_(data.rows() * words_) {
    for (int i = 0; i < data.rows(); ++i)
      for (int j = 0; j < data.cols(); ++j)
        bits_[i * words_ + j / 64] |= std::uint64_t{!is_missing(data(i, j))} << (j % 64);
  }

  bool has(int row, int column) const {
    return (bits_[row * words_ + column / 64] >> (column % 64) & 1) != 0;
  }

  int shared(int row, const Measured& other, int other_row) const {
    int count = 0;
    for (int w = 0; w < words_; ++w)
      count += std::popcount(bits_[row * words_ + w] & other.bits_[other_row * words_ + w]);
    return count;
  }

 private:
  int words_;
  std::vector<std::uint64_t> bits_;
};

struct Donor {
  double distance;
  int sample;
  bool operator<(const Donor& other) const {
    return distance < other.distance || (distance == other.distance && sample < other.sample);
  }
};

// Sums of squared differences over shared features, from each row of `rows` to each row of `donors`.
Matrix squared_differences(const Panels& rows, const Panels& donors) {
  Matrix sums(rows.rows(), donors.rows());
  Block block{0, rows.rows(), 0, 0, {}};
  for (; block.column_begin < donors.rows(); block.column_begin += Block::kSide) {
    block.column_end = std::min(block.column_begin + Block::kSide, donors.rows());
    accumulate_block(rows, donors, block,
                     [](Lanes sum, Lanes x, Lanes y) { return max_lanes(sum, sum + (x - y) * (x - y)); });
    for (int i = 0; i < rows.rows(); ++i)
      for (int j = block.column_begin; j < block.column_end; ++j) sums(i, j) = block(i, j);
  }
  return sums;
}

// Fills one sample's gaps, going through the donors from the nearest until every gap has enough of them.
int fill_from_donors(std::span<double> row, std::vector<Donor>& donors, const Matrix& reference,
                     const Measured& measured, int neighbours) {
  struct Gap {
    int column, donors;
    double sum;
  };
  std::vector<Gap> open;
  for (int j = 0; j < length(row); ++j)
    if (is_missing(row[j])) open.push_back({j, 0, 0});
  int filled = 0;
  const auto close = [&](const Gap& gap) {
    row[gap.column] = gap.sum / gap.donors;
    ++filled;
  };
  for (int next = 0, sorted = 0; next < length(donors) && !open.empty(); ++next) {
    if (next == sorted) {
      sorted = std::min(length(donors), 4 * (sorted + neighbours));
      std::partial_sort(donors.begin() + next, donors.begin() + sorted, donors.end());
    }
    const int donor = donors[next].sample;
    for (Gap& gap : open) {
      if (!measured.has(donor, gap.column)) continue;
      gap.sum += reference(donor, gap.column);
      if (++gap.donors == neighbours) close(gap);
    }
    std::erase_if(open, [&](const Gap& gap) { return gap.donors == neighbours; });
  }
  for (const Gap& gap : open)
    if (gap.donors > 0) close(gap);
  return filled;
}

}  // namespace

int impute_median(const Matrix& reference, Matrix& data) {
  const Ints columns = incomplete_columns(data);
  return fill_gaps(data, columns, column_medians(reference, columns));
}

int impute_half_minimum(const Matrix& reference, Matrix& data) {
  Doubles fills(reference.cols(), kMissing);
  for (int i = 0; i < reference.rows(); ++i)
    for (int j = 0; j < reference.cols(); ++j) {
      const double half = reference(i, j) / 2;
      if (is_missing(fills[j]) || (half > 0 && (fills[j] == 0 || half < fills[j]))) fills[j] = half;
    }
  return fill_gaps(data, sequence(data.cols()), fills);
}

int impute_nearest(const Matrix& reference, Matrix& data, int neighbours) {
  const int features = data.cols();
  Ints incomplete;
  for (int i = 0; i < data.rows(); ++i)
    if (std::ranges::any_of(row_of(data, i), is_missing)) incomplete.push_back(i);
  if (incomplete.empty()) return 0;

  const Ints columns = incomplete_columns(data);
  const Doubles medians = column_medians(reference, columns);
  const Panels panels(reference);
  const Measured in_reference(reference), in_data(data);
  constexpr int kStrip = 64;
  Progress progress((length(incomplete) + kStrip - 1) / kStrip);
  std::atomic<int> filled = 0;
  parallel_ranges(length(incomplete), kStrip, [&](int begin, int end) {
    const Panels strip(end - begin, features, [&](int i, double* row) {
      std::ranges::copy(row_of(data, incomplete[begin + i]), row);
    });
    const Matrix sums = squared_differences(strip, panels);
    std::vector<Donor> donors;
    for (int i = begin; i < end; ++i) {
      donors.clear();
      for (int donor = 0; donor < reference.rows(); ++donor)
        if (const int shared = in_data.shared(incomplete[i], in_reference, donor); shared > 0)
          donors.push_back({sums(i - begin, donor) / shared, donor});
      const std::span<double> row(&data(incomplete[i], 0), features);
      filled += fill_from_donors(row, donors, reference, in_reference, neighbours);
    }
    progress.advance();
  });
  return filled + fill_gaps(data, columns, medians);
}

int complete_with_medians(Matrix& data) {
  const Ints columns = incomplete_columns(data);
  Doubles medians = column_medians(data, columns);
  std::ranges::replace_if(medians, is_missing, 0.0);
  return fill_gaps(data, columns, medians);
}

}  // namespace cohortree
