#pragma once

#include <functional>
#include <ranges>
#include <span>

#include "core/base/numbers.hpp"

namespace cohortree {

// A square matrix stored row by row without its zeros: a weighted graph.
struct Sparse {
  // Row i has entries start[i] … start[i + 1] − 1.
  Ints start = {0};
  Ints columns;
  Doubles values;

  int size() const { return length(start) - 1; }
  auto entries(int row) const { return std::views::iota(start[row], start[row + 1]); }

  void add(int column, double value) {
    columns.push_back(column);
    values.push_back(value);
  }
  void end_row() { start.push_back(length(columns)); }
};

// Its rows come out in column order.
Sparse transposed(const Sparse& matrix);

// combine(a_ij, a_ji) wherever either is stored, the other then being 0. Rows come out in column order.
Sparse symmetrised(const Sparse& matrix, const std::function<double(double, double)>& combine);

// The entries for which keep(row, column, value) holds.
Sparse filtered(const Sparse& matrix, const std::function<bool(int, int, double)>& keep);

void multiply(const Sparse& matrix, const double* x, double* product);
Doubles row_sums(const Sparse& matrix);

// The nodes of each connected part of a symmetric graph, the largest part first.
std::vector<Ints> connected_parts(const Sparse& graph);

// Sums of weights by index, for when few indices are touched between one clearing and the next.
class Tally {
 public:
  explicit Tally(int size) : sums_(size), touched_(size + 1) {}

  // `weight` must be above 0.
  void add(int index, double weight) {
    touched_[count_] = index;
    count_ += sums_[index] == 0 ? 1 : 0;
    sums_[index] += weight;
  }
  double operator[](int index) const { return sums_[index]; }
  std::span<const int> touched() const { return std::span(touched_).first(count_); }

  void clear() {
    for (const int index : touched()) sums_[index] = 0;
    count_ = 0;
  }

 private:
  Doubles sums_;
  Ints touched_;
  int count_ = 0;
};

}  // namespace cohortree
