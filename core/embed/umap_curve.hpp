#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <functional>

#include "core/base/numbers.hpp"

namespace cohortree {

// The similarity of two points of a layout, at distance d, is 1 / (1 + a · d^2b).
struct UmapCurve {
  double a, b;
};

// The least-squares fit to a similarity of 1 up to `min_distance`, which then decays over `spread`.
UmapCurve fit_umap_curve(double spread, double min_distance);

// A smooth function of a squared distance as straight pieces, 32 to each doubling, which spares a power per
// force.
class ForceTable {
 public:
  explicit ForceTable(const std::function<double(double)>& function);

  double operator()(double squared) const {
    const Piece& piece =
        pieces_[std::min(static_cast<unsigned>(piece_of(squared + kLeast) - kFirst), kPieces - 1)];
    return piece.offset + piece.slope * squared;
  }

 private:
  struct Piece {
    double offset, slope;
  };

  // A double's exponent and the first five bits after it.
  static constexpr int kShift = 47;
  static int piece_of(double squared) {
    return static_cast<int>(std::bit_cast<std::int64_t>(squared) >> kShift);
  }

  static constexpr double kLeast = 0x1p-50;
  static constexpr int kFirst = (1023 - 50) * 32;
  static constexpr unsigned kPieces = 80 * 32;

  std::vector<Piece> pieces_;
};

}  // namespace cohortree
