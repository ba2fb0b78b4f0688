#pragma once

// Filters, transformations and imputation of one layer. A sample with no values at all is absent from the
// layer: it counts towards nothing and stays absent.

#include <string>

#include "core/base/matrix.hpp"

namespace cohortree {

struct PreparationStep {
  // cpm, max-missing, half-minimum, log2, min-variance, most-variable, median, knn or z-score.
  std::string name;
  // The step's one setting, if it has one. A missing offset of log2 is 1 if there are zeros, and otherwise 0.
  double value = kMissing;
};

struct StepReport {
  // The setting that was used.
  double value = kMissing;
  // Features removed, values filled, or constant features that the z-score set to 0.
  int affected = 0;
  // What the layer has afterwards.
  int features = 0, gaps = 0;
};

struct PreparedLayer {
  Matrix values;
  // The original position of each feature that is left.
  Ints features;
  std::vector<StepReport> reports;
};

// Runs the steps in the order given. In the message of an error, {feature j} stands for that feature's name.
PreparedLayer prepare_layer(Matrix data, const std::vector<PreparationStep>& steps);

// Prepares `other` with what the steps fit on `reference`. A feature that `other` never measured is not
// imputed.
Matrix prepare_like(Matrix reference, const std::vector<PreparationStep>& steps, Matrix other);

}  // namespace cohortree
