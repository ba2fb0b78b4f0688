#pragma once

#include "core/base/matrix.hpp"
#include "core/base/random.hpp"

namespace cohortree {

struct TsneOptions {
  // About how many neighbours each sample attends to.
  double perplexity = 45;
  // Barnes–Hut's opening angle. Larger is faster and coarser, and 0 is exact.
  double theta = 0.5;
  int iterations = 1000;
  // The most that it may be: it is also held to the number of samples, and to a twelfth of that early on.
  double learning_rate = 200;
};

struct TsneFit {
  // Two columns.
  Matrix layout;
  // Kullback–Leibler divergence of the layout's similarities from the data's.
  double divergence = 0;
};

// `points` are usually the first 50 principal components. Throws unless 3 · perplexity < samples − 1.
TsneFit tsne(const Matrix& points, const TsneOptions& options, Random& random);
// The same from a layout of the caller's.
TsneFit tsne_from(const Matrix& points, Matrix layout, const TsneOptions& options);

}  // namespace cohortree
