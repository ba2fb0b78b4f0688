#include "core/distance/condensed.hpp"

#include "core/base/errors.hpp"

namespace cohortree {

Distances::Distances(int samples) : samples_(samples) {
  require(samples >= 1, "Distances need at least one sample.");
  values_ =
      std::make_unique_for_overwrite<double[]>(checked_length(std::int64_t{samples} * (samples - 1) / 2 + 1));
}

Distances::Distances(int samples, std::span<const double> values) : Distances(samples) {
  require(values.size() == pairs(), "There must be one distance for each pair of samples.");
  std::copy(values.begin(), values.end(), this->values().begin());
}

Distances Distances::subset(const Ints& kept) const {
  const int count = length(kept);
  Distances result(count);
  for (int a = 0; a < count; ++a) {
    double* row = result.after(a);
    for (int b = a + 1; b < count; ++b) row[b] = (*this)(kept[a], kept[b]);
  }
  return result;
}

}  // namespace cohortree
