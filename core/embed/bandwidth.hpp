#pragma once

#include <cmath>

#include "core/base/numbers.hpp"

namespace cohortree {

// A function's value, and its derivative by the log of its argument.
struct Slope {
  double value, derivative;
};

// The rate > 0 at which a falling function of it is 0, by Newton's steps on its log, kept within a bracket.
// Where copies of a sample leave no such rate, the result is as extreme as the steps allow.
template <class Function>
double find_rate(double guess, Function function) {
  constexpr int kMostSteps = 60;
  constexpr double kLongestStep = 2;
  double at = std::log(guess), low = -kInfinity, high = kInfinity;
  for (int step = 0; step < kMostSteps; ++step) {
    const auto [value, derivative] = function(std::exp(at));
    if (std::abs(value) < 1e-7) break;
    (value > 0 ? low : high) = at;
    at += std::copysign(std::fmin(std::abs(value / derivative), kLongestStep), value);
    if (at <= low || at >= high) at = (low + high) / 2;
  }
  return std::exp(at);
}

}  // namespace cohortree
