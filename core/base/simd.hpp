#pragma once

#include <cstdint>
#include <cstring>

namespace cohortree {

// Two doubles in one 128-bit register, in WebAssembly and natively alike.
using Lanes = double __attribute__((vector_size(16)));
// What comparing Lanes gives: all bits set where the comparison holds.
using LaneMask = decltype(Lanes{} < Lanes{});

inline Lanes load_lanes(const double* from) {
  Lanes lanes;
  std::memcpy(&lanes, from, sizeof lanes);
  return lanes;
}

inline void store_lanes(double* to, Lanes lanes) { std::memcpy(to, &lanes, sizeof lanes); }
inline Lanes both_lanes(double value) { return Lanes{value, value}; }
inline double sum_lanes(Lanes lanes) { return lanes[0] + lanes[1]; }

// `lanes` where `mask` is set, and 0 elsewhere.
inline Lanes keep_lanes(LaneMask mask, Lanes lanes) { return (Lanes)(mask & (LaneMask)lanes); }
inline Lanes abs_lanes(Lanes lanes) { return keep_lanes(LaneMask{INT64_MAX, INT64_MAX}, lanes); }

// Both keep `a` when `b` is NaN, and are one instruction each.
inline Lanes min_lanes(Lanes a, Lanes b) { return b < a ? b : a; }
inline Lanes max_lanes(Lanes a, Lanes b) { return a < b ? b : a; }

}  // namespace cohortree
