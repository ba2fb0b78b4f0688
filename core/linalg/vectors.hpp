#pragma once

// Arithmetic on plain arrays, for loops too short or too hot for Eigen's expressions.

#include <cmath>
#include <utility>

#include "core/base/simd.hpp"

namespace cohortree {

// The sum of term(a[i], b[i]), in four chains so that no addition waits for the one before.
template <class Term>
double sum_of_terms(const double* a, const double* b, int count, Term term) {
  Lanes sums[4] = {};
  int i = 0;
  for (; i + 8 <= count; i += 8)
    for (int s = 0; s < 4; ++s) sums[s] += term(load_lanes(a + i + 2 * s), load_lanes(b + i + 2 * s));
  for (; i + 2 <= count; i += 2) sums[0] += term(load_lanes(a + i), load_lanes(b + i));
  const double sum = sum_lanes((sums[0] + sums[1]) + (sums[2] + sums[3]));
  return i < count ? sum + term(a[i], b[i]) : sum;
}

inline double dot(const double* a, const double* b, int count) {
  return sum_of_terms(a, b, count, [](auto x, auto y) { return x * y; });
}

inline double squared_distance(const double* a, const double* b, int count) {
  return sum_of_terms(a, b, count, [](auto x, auto y) { return (x - y) * (x - y); });
}

inline void add_scaled(double* to, double factor, const double* from, int count) {
  const Lanes factors = both_lanes(factor);
  int i = 0;
  for (; i + 2 <= count; i += 2) store_lanes(to + i, load_lanes(to + i) + factors * load_lanes(from + i));
  if (i < count) to[i] += factor * from[i];
}

// Takes a log only when the product threatens to leave the range of doubles.
inline double log_of_product(const double* values, int count) {
  double logs = 0, product = 1;
  for (int i = 0; i < count; ++i) {
    product *= values[i];
    if (product < 1e-100 || product > 1e100) logs += std::log(std::exchange(product, 1));
  }
  return logs + std::log(product);
}

}  // namespace cohortree
