#pragma once

#include "core/base/matrix.hpp"

namespace cohortree {

// `means` plus independent normal noise with standard deviation `spread`. The draws depend on the seed and
// the shape alone, so that changing the means moves the same samples.
Matrix add_noise(const Matrix& means, double spread, int seed);

// Each row holds 0 … count − 1 in a random order of its own.
std::vector<Ints> random_orders(int rows, int count, int seed);

}  // namespace cohortree
