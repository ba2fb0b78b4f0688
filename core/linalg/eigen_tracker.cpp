#include "core/linalg/eigen_tracker.hpp"

#include <algorithm>

#include "core/linalg/eigenpairs.hpp"

namespace cohortree {
namespace {

// Above this size, starting afresh is cheaper.
constexpr int kLargestTracked = 24;
constexpr int kMostSweeps = 30;

Lanes sqrt_lanes(Lanes x) { return Lanes{std::sqrt(x[0]), std::sqrt(x[1])}; }

Lanes dot_lanes(const Lanes* a, const Lanes* b, int count) {
  Lanes sum = {};
  for (int i = 0; i < count; ++i) sum += a[i] * b[i];
  return sum;
}

void rotate(Lanes& x, Lanes& y, Lanes cosine, Lanes sine) {
  const Lanes old_x = x, old_y = y;
  x = cosine * old_x - sine * old_y;
  y = sine * old_x + cosine * old_y;
}

}  // namespace

void EigenTracker::begin(int count, int size) {
  size_ = size;
  vectors_.assign(count, Matrix(size, size));
  if (size > kLargestTracked) return;
  bases_.resize((count + 1) / 2 * size * size);
  for (int row = 0; row < length(bases_) / size; ++row) bases_[row * size + row % size] = both_lanes(1);
  projected_.resize(size * size);
  scratch_.resize(size * size);
  order_ = sequence(size);
  rounds_.resize(size);
  for (int i = 0; i < size; ++i)
    for (int j = 0; j < i; ++j) rounds_[(i + j) % size].emplace_back(j, i);
}

void EigenTracker::decompose(const std::vector<Matrix>& matrices, Matrix& values) {
  const int count = length(matrices);
  if (size_ == 0) begin(count, matrices[0].rows());
  if (size_ > kLargestTracked) {
    for (int m = 0; m < count; ++m) {
      Eigenpairs pairs = all_eigenpairs(matrices[m]);
      std::ranges::copy(pairs.values, &values(m, 0));
      vectors_[m] = std::move(pairs.vectors);
    }
    return;
  }
  for (int first = 0; first < count; first += 2) {
    const int second = std::min(first + 1, count - 1);
    Lanes* basis = &bases_[first / 2 * size_ * size_];
    project(matrices[first], matrices[second], basis);
    for (int sweeps = 0; sweeps < kMostSweeps && !is_diagonal(); ++sweeps) sweep(basis);
    for (int m = first; m <= second; ++m) read_out(m, basis, values);
  }
}

void EigenTracker::project(const Matrix& first, const Matrix& second, const Lanes* basis) {
  const int p = size_;
  Lanes *const a = projected_.data(), *const half = scratch_.data();
  for (int i = 0; i < p; ++i)
    for (int j = 0; j <= i; ++j) a[i * p + j] = a[j * p + i] = Lanes{first(i, j), second(i, j)};
  for (int i = 0; i < p; ++i)
    for (int j = 0; j < p; ++j) half[i * p + j] = dot_lanes(basis + i * p, a + j * p, p);
  for (int i = 0; i < p; ++i)
    for (int j = 0; j <= i; ++j) a[i * p + j] = a[j * p + i] = dot_lanes(half + i * p, basis + j * p, p);
}

// What is left off the diagonal changes the eigenvalues by its square.
bool EigenTracker::is_diagonal() const {
  const int p = size_;
  const Lanes* a = projected_.data();
  LaneMask large = {};
  for (int i = 0; i < p; ++i)
    for (int j = 0; j < i; ++j)
      large |= a[i * p + j] * a[i * p + j] > 1e-16 * abs_lanes(a[i * p + i] * a[j * p + j]);
  return (large[0] | large[1]) == 0;
}

void EigenTracker::sweep(Lanes* basis) {
  const int p = size_;
  Lanes *const a = projected_.data(), *const angles = scratch_.data();
  for (const auto& round : rounds_) {
    // All of a round's angles come first, so that their square roots and divisions overlap.
    Lanes* angle = angles;
    for (const auto& [i, j] : round) {
      const Lanes gap = a[j * p + j] - a[i * p + i], twice = 2 * a[i * p + j];
      const Lanes root = sqrt_lanes(gap * gap + twice * twice) + 1e-150, adjacent = abs_lanes(gap) + root;
      const Lanes scale = 1 / sqrt_lanes(adjacent * adjacent + twice * twice);
      *angle++ = scale * adjacent;
      *angle++ = scale * (gap < 0 ? -twice : twice);
    }
    angle = angles;
    for (const auto& [i, j] : round) {
      const Lanes cosine = *angle++, sine = *angle++;
      Lanes *const row_i = a + i * p, *const row_j = a + j * p;
      rotate(row_i[i], row_i[j], cosine, sine);
      rotate(row_j[i], row_j[j], cosine, sine);
      for (int m = 0; m < p; ++m) {
        rotate(row_i[m], row_j[m], cosine, sine);
        rotate(basis[i * p + m], basis[j * p + m], cosine, sine);
      }
      row_i[j] = row_j[i] = Lanes{};
      for (int m = 0; m < p; ++m) {
        a[m * p + i] = row_i[m];
        a[m * p + j] = row_j[m];
      }
    }
  }
}

void EigenTracker::read_out(int matrix, const Lanes* basis, Matrix& values) {
  const int p = size_, lane = matrix % 2;
  const auto value = [&](int i) { return projected_[i * p + i][lane]; };
  std::ranges::sort(order_, std::greater(), value);
  for (int i = 0; i < p; ++i) {
    values(matrix, i) = value(order_[i]);
    for (int j = 0; j < p; ++j) vectors_[matrix](i, j) = basis[order_[i] * p + j][lane];
  }
}

}  // namespace cohortree
