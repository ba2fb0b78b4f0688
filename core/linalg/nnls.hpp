#pragma once

#include "core/base/matrix.hpp"

namespace cohortree {

// Minimises xᵀ G x / 2 − bᵀ x over x ≥ 0, exactly, for one positive semidefinite G and many b, by block
// principal pivoting (Júdice and Pires 1994). With few unknowns, each set of free ones is factorised once.
class Nnls {
 public:
  explicit Nnls(Matrix products);

  // The entries of `x` that are positive on entry are the first guess at those that will be.
  void solve(const double* b, double* x);

 private:
  // Takes b to the value of each free unknown and the gradient of each other: the optimum has none below 0.
  const double* tableau();
  void build_tableau(double* entries) const;

  static constexpr int kMostRemembered = 10;

  Matrix products_;
  int size_;
  Ints free_;
  // Where in `tableaus_` each set's begins, or −1.
  Ints offsets_;
  Doubles tableaus_;
};

}  // namespace cohortree
