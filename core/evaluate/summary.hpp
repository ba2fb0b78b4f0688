#pragma once

#include "core/base/numbers.hpp"

namespace cohortree {

// Of the values that are not missing.
struct Summary {
  int count = 0;
  double mean = kMissing, sd = kMissing;
};

inline Summary summarise(const Doubles& values) {
  Summary summary;
  double sum = 0, squares = 0;
  for (const double value : values) {
    if (is_missing(value)) continue;
    sum += value;
    ++summary.count;
  }
  if (summary.count > 0) summary.mean = sum / summary.count;
  for (const double value : values)
    if (!is_missing(value)) squares += square(value - summary.mean);
  if (summary.count > 1) summary.sd = std::sqrt(squares / (summary.count - 1));
  return summary;
}

}  // namespace cohortree
