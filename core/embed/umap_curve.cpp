#include "core/embed/umap_curve.hpp"

#include "core/base/errors.hpp"

namespace cohortree {

// Gauss–Newton on ln a and b, with distances in units of the spread.
UmapCurve fit_umap_curve(double spread, double min_distance) {
  require(spread > 0 && std::isfinite(spread) && min_distance >= 0 && min_distance <= spread,
          "UMAP's minimum distance must lie between zero and its spread.");
  constexpr int kPoints = 300, kMostSteps = 100;
  double log_a = 0, b = 1;
  for (int step = 0; step < kMostSteps; ++step) {
    double aa = 0, ab = 0, bb = 0, towards_a = 0, towards_b = 0;
    for (int i = 1; i < kPoints; ++i) {
      const double x = 3.0 * i / (kPoints - 1), log_square = 2 * std::log(x);
      const double fitted = 1 / (1 + std::exp(log_a + b * log_square));
      const double residual = std::min(1.0, std::exp(min_distance / spread - x)) - fitted;
      const double by_a = -fitted * (1 - fitted), by_b = by_a * log_square;
      aa += by_a * by_a;
      ab += by_a * by_b;
      bb += by_b * by_b;
      towards_a += by_a * residual;
      towards_b += by_b * residual;
    }
    const double determinant = aa * bb - ab * ab;
    const double step_a = (bb * towards_a - ab * towards_b) / determinant;
    const double step_b = (aa * towards_b - ab * towards_a) / determinant;
    log_a += step_a;
    b += step_b;
    if (std::abs(step_a) + std::abs(step_b) < 1e-9) break;
  }
  return {std::exp(log_a) / std::pow(spread, 2 * b), b};
}

ForceTable::ForceTable(const std::function<double(double)>& function) : pieces_(kPieces) {
  double from = kLeast, value = function(from);
  // The last piece stays 0: nothing acts from that far.
  for (unsigned piece = 0; piece + 1 < kPieces; ++piece) {
    const double to = std::bit_cast<double>(std::int64_t{kFirst + piece + 1} << kShift), next = function(to);
    const double slope = (next - value) / (to - from);
    pieces_[piece] = {value - slope * from, slope};
    from = to;
    value = next;
  }
}

}  // namespace cohortree
