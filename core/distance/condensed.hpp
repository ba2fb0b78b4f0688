#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <span>

#include "core/base/numbers.hpp"

namespace cohortree {

// Distances between all pairs of samples, stored once a pair in the order of R's `dist`:
// (0,1), (0,2), …, (1,2), …. They can fill half the memory, so a copy has to be asked for.
class Distances {
 public:
  Distances() = default;
  // The values start unset.
  explicit Distances(int samples);
  Distances(int samples, std::span<const double> values);

  int samples() const { return samples_; }
  std::span<double> values() { return {values_.get() + 1, pairs()}; }
  std::span<const double> values() const { return {values_.get() + 1, pairs()}; }

  // after(i)[j] is the distance from i to j, for j > i only. Those of one i are contiguous.
  double* after(int i) { return values_.get() + offset(i); }
  const double* after(int i) const { return values_.get() + offset(i); }

  double operator()(int i, int j) const { return i == j ? 0 : after(std::min(i, j))[std::max(i, j)]; }

  Distances copy() const { return {samples_, values()}; }
  // The distances among `kept`, in that order. A sample may be repeated.
  Distances subset(const Ints& kept) const;

 private:
  std::size_t pairs() const { return static_cast<std::size_t>(samples_) * (samples_ - 1) / 2; }
  // One spare value comes first, so that after(0) points inside the array.
  int offset(int i) const { return i * (2 * samples_ - i - 3) / 2; }

  int samples_ = 0;
  std::unique_ptr<double[]> values_;
};

}  // namespace cohortree
