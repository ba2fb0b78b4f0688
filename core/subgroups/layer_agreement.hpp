#pragma once

#include "core/base/matrix.hpp"
#include "core/subgroups/splits.hpp"
#include "core/subgroups/test_result.hpp"

namespace cohortree {

struct TreeRecipe {
  std::string distance, linkage;
};

// Does another layer divide the same samples the same way? For each split, the layer's own tree of the
// split's samples is cut in two, and its halves are held against the sides with Fisher's exact test. A sample
// that the layer lacks is a row of NaN.
std::vector<TestResult> test_layer_agreement(const Matrix& layer, const std::vector<Sides>& sides,
                                             const TreeRecipe& recipe);

}  // namespace cohortree
