#pragma once

#include <cstring>

namespace cohortree {

// Four floats, or four ints, in one 128-bit register. Comparing gives −1 where it holds.
using Quad = float __attribute__((vector_size(16)));
using QuadInts = int __attribute__((vector_size(16)));

template <class Four, class Item>
Four load_four(const Item* from) {
  Four four;
  std::memcpy(&four, from, sizeof four);
  return four;
}

template <class Four>
auto sum_four(Four four) {
  return (four[0] + four[1]) + (four[2] + four[3]);
}

inline Quad keep_four(QuadInts mask, Quad four) { return (Quad)(mask & (QuadInts)four); }
inline Quad larger(Quad a, Quad b) { return a < b ? b : a; }
inline Quad smaller(Quad a, Quad b) { return b < a ? b : a; }

}  // namespace cohortree
