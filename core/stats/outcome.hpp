#pragma once

#include <string>

#include "core/base/numbers.hpp"

namespace cohortree {

// A clinical variable, with one value a sample. NaN is unknown.
struct Outcome {
  // numeric, binary, categorical, ordinal or survival.
  std::string type;
  // Measurements, level codes from 0, or follow-up times.
  Doubles values;
  // How many levels the codes refer to; 0 for numeric and survival outcomes.
  int levels = 0;
  // For survival only: 1 for an event, 0 if censored.
  Doubles events;

  bool is_survival() const { return type == "survival"; }
  bool known(int sample) const {
    return !is_missing(values[sample]) && !(is_survival() && is_missing(events[sample]));
  }
  Outcome subset(const Ints& samples) const {
    return {type, pick(values, samples), levels, is_survival() ? pick(events, samples) : Doubles()};
  }
};

}  // namespace cohortree
