#pragma once

#include <bit>
#include <cstdint>

#include "core/base/matrix.hpp"

namespace cohortree {

// For each sample, the set of features whose value meets a condition, one bit a feature.
class FeatureSets {
 public:
  template <class Condition>
  FeatureSets(const Matrix& data, Condition holds)
      : words_((data.cols() + 63) / 64), bits_(data.rows() * words_) {
    for (int i = 0; i < data.rows(); ++i)
      for (int k = 0; k < data.cols(); ++k)
        bits_[i * words_ + k / 64] |= std::uint64_t{holds(data(i, k))} << (k % 64);
  }

  static FeatureSets known(const Matrix& data) {
    return {data, [](double value) { return !is_missing(value); }};
  }

  // How many features are in the sets of both samples.
  int shared(int i, int j) const {
    int count = 0;
    for (int w = 0; w < words_; ++w) count += std::popcount(bits_[i * words_ + w] & bits_[j * words_ + w]);
    return count;
  }

 private:
  int words_;
  std::vector<std::uint64_t> bits_;
};

}  // namespace cohortree
