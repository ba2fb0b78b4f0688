#pragma once

#include <doctest/doctest.h>

#include <span>

#include "core/base/matrix.hpp"
#include "core/base/parallel.hpp"
#include "core/base/random.hpp"

namespace cohortree {

// Passes within relative · |expected| + absolute. NaN matches only NaN.
inline void check_close(double actual, double expected, double relative = 1e-10, double absolute = 0) {
  INFO("got ", doctest::toString(actual), ", expected ", doctest::toString(expected), ", off by ",
       actual - expected);
  const bool same = actual == expected || (is_missing(actual) && is_missing(expected));
  const double allowed = std::isfinite(expected) ? relative * std::abs(expected) + absolute : 0;
  CHECK((same || std::abs(actual - expected) <= allowed));
}

inline void check_close(std::span<const double> actual, std::span<const double> expected,
                        double relative = 1e-10, double absolute = 0) {
  REQUIRE(actual.size() == expected.size());
  for (int i = 0; i < length(actual); ++i) {
    INFO("entry ", i);
    check_close(actual[i], expected[i], relative, absolute);
  }
}

inline Matrix normal_matrix(Random& random, int rows, int columns) {
  Matrix matrix(rows, columns);
  for (int i = 0; i < matrix.size(); ++i) matrix.data()[i] = random.normal();
  return matrix;
}

// What `compute` returns when it has that many threads, at most four.
template <class Compute>
auto with_threads(int threads, Compute compute) {
  struct Restore {
    ~Restore() { set_thread_count(1); }
  } const restore;
  set_thread_count(threads);
  return compute();
}

}  // namespace cohortree
