#include "core/linalg/nnls.hpp"

#include "core/linalg/vectors.hpp"

namespace cohortree {

Nnls::Nnls(Matrix products) : products_(std::move(products)), size_(products_.rows()), free_(size_) {
  if (size_ <= kMostRemembered)
    offsets_.assign(1 << size_, -1);
  else
    tableaus_.resize(size_ * size_);
}

// Starts from gradient = G x − b, and exchanges each free unknown with its gradient.
void Nnls::build_tableau(double* entries) const {
  const int n = size_;
  Matrix system = products_;
  Eigen::Map<Matrix> tableau(entries, n, n);
  tableau.setIdentity();
  Ints solved(n);
  for (int pivot = 0; pivot < n; ++pivot) {
    // An unknown that depends on the others stays at 0.
    if (!free_[pivot] || !(system(pivot, pivot) > 1e-13 * products_(pivot, pivot))) continue;
    solved[pivot] = 1;
    const double scale = 1 / system(pivot, pivot);
    system.row(pivot) *= scale;
    tableau.row(pivot) *= scale;
    for (int i = 0; i < n; ++i) {
      if (i == pivot) continue;
      add_scaled(&tableau(i, 0), -system(i, pivot), &tableau(pivot, 0), n);
      add_scaled(&system(i, 0), -system(i, pivot), &system(pivot, 0), n);
    }
  }
  for (int i = 0; i < n; ++i)
    if (!solved[i]) tableau.row(i) *= free_[i] ? 0.0 : -1.0;
}

const double* Nnls::tableau() {
  if (offsets_.empty()) {
    build_tableau(tableaus_.data());
    return tableaus_.data();
  }
  int set = 0;
  for (int i = 0; i < size_; ++i) set |= free_[i] << i;
  if (offsets_[set] < 0) {
    offsets_[set] = length(tableaus_);
    tableaus_.resize(tableaus_.size() + size_ * size_);
    build_tableau(&tableaus_[offsets_[set]]);
  }
  return &tableaus_[offsets_[set]];
}

void Nnls::solve(const double* b, double* x) {
  const int n = size_;
  for (int i = 0; i < n; ++i) free_[i] = x[i] > 0;
  // Exchanging every offender can cycle. Exchanging only the last cannot, except through rounding.
  for (int step = 0, fewest = n + 1, chances = 0; step < 20 * n + 20; ++step) {
    const double* row = tableau();
    int offenders = 0, last = 0;
    for (int i = 0; i < n; ++i, row += n) {
      double sum = 0;
      for (int j = 0; j < n; ++j) sum += row[j] * b[j];
      x[i] = sum;
      offenders += sum < 0;
      last = sum < 0 ? i : last;
    }
    if (offenders == 0) break;
    chances = offenders < fewest ? 3 : chances - 1;
    fewest = std::min(fewest, offenders);
    for (int i = chances > 0 ? 0 : last; i <= last; ++i) free_[i] ^= x[i] < 0;
  }
  for (int i = 0; i < n; ++i) x[i] = free_[i] && x[i] > 0 ? x[i] : 0;
}

}  // namespace cohortree
