#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <initializer_list>
#include <numbers>
#include <utility>

#include "core/base/numbers.hpp"

namespace cohortree {

// xoshiro256++ with draws of its own, since the standard distributions differ between libraries.
class Random {
 public:
  // Each task names its own `stream`, so that no result depends on which thread ran it.
  explicit Random(std::uint64_t seed, std::initializer_list<int> stream = {}) {
    std::uint64_t mixed = seed;
    for (const int part : stream) mixed = split_mix(mixed) + static_cast<std::uint32_t>(part);
    for (std::uint64_t& word : state_) word = split_mix(mixed);
  }

  std::uint64_t bits() {
    const std::uint64_t result = std::rotl(state_[0] + state_[3], 23) + state_[0];
    const std::uint64_t shifted = state_[1] << 17;
    state_[2] ^= state_[0];
    state_[3] ^= state_[1];
    state_[1] ^= state_[2];
    state_[0] ^= state_[3];
    state_[2] ^= shifted;
    state_[3] = std::rotl(state_[3], 45);
    return result;
  }

  // In [0, 1).
  double uniform() { return static_cast<double>(static_cast<std::int64_t>(bits() >> 11)) * 0x1p-53; }

  // In [0, bound), with a bias under bound / 2⁵³.
  int below(int bound) { return static_cast<int>(uniform() * bound); }

  double normal() {
    const double radius = std::sqrt(-2 * std::log(1 - uniform()));
    return radius * std::cos(2 * std::numbers::pi * uniform());
  }

  template <class Container>
  void shuffle(Container& items) {
    for (int i = length(items) - 1; i > 0; --i) std::swap(items[i], items[below(i + 1)]);
  }

 private:
  static std::uint64_t split_mix(std::uint64_t& state) {
    std::uint64_t z = state += 0x9e3779b97f4a7c15;
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
    z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
    return z ^ (z >> 31);
  }

  std::array<std::uint64_t, 4> state_{};
};

}  // namespace cohortree
