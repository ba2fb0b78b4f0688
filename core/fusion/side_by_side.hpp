#pragma once

#include "core/base/matrix.hpp"

namespace cohortree {

// Several layers' features in one table.
struct SideBySide {
  // Layers that have been copied are freed at once.
  explicit SideBySide(std::vector<Matrix> layers) : edges{0} {
    for (const Matrix& layer : layers) edges.push_back(edges.back() + layer.cols());
    values.resize(layers[0].rows(), edges.back());
    for (int v = 0; v < length(layers); ++v) {
      layer(v) = layers[v];
      layers[v] = Matrix();
    }
  }

  Matrix::ColsBlockXpr layer(int v) { return values.middleCols(edges[v], edges[v + 1] - edges[v]); }

  Matrix values;
  // Layer v has the columns from edges[v] up to edges[v + 1].
  Ints edges;
};

}  // namespace cohortree
