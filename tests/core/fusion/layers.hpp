#pragma once

#include "core/fusion/integrate.hpp"
#include "tests/core/support/checks.hpp"
#include "tests/core/support/fixture.hpp"

namespace cohortree {

inline Layers layers_of(const std::vector<Matrix>& tables, const Doubles& weights = {}) {
  std::vector<LayerInput> inputs;
  inputs.reserve(tables.size());
  for (int v = 0; v < length(tables); ++v)
    inputs.push_back({"layer", tables[v], weights.empty() ? 1 : weights[v]});
  return {std::move(inputs), {}};
}

inline Ints labels_by(const Layers& layers, std::string_view method, int k) {
  Random random(1);
  return prepare_integration(layers, sequence(layers.samples()), method, k, {}, {})(k, random);
}

// Calls check(tables, expected) for each case of tests/reference/fusion.R.
template <class Check>
void for_each_case(Check check) {
  static const Fixture fixture = Fixture::load("fusion");
  for (const Fixture& expected : fixture["cases"].items()) {
    std::vector<Matrix> tables;
    for (const Fixture& table : expected["layers"].items()) tables.push_back(table.matrix());
    INFO(tables[0].rows(), " samples");
    check(tables, expected);
  }
}

inline double largest_gap(const Matrix& actual, const Matrix& expected) {
  REQUIRE(actual.rows() == expected.rows());
  REQUIRE(actual.cols() == expected.cols());
  return (actual - expected).cwiseAbs().maxCoeff<Eigen::PropagateNaN>();
}

// The fixtures keep three rows of a square matrix.
inline void check_rows(const Matrix& actual, const Fixture& expected) {
  const Ints rows{0, 16, actual.rows() - 1};
  for (int r = 0; r < 3; ++r) check_close(row_of(actual, rows[r]), row_of(expected.matrix(), r), 1e-9, 1e-13);
}

// The first columns, each up to its sign.
inline void check_columns(const Matrix& actual, const Matrix& expected, double tolerance) {
  for (int c = 0; c < expected.cols(); ++c) {
    INFO("column ", c);
    CHECK(std::min((actual.col(c) - expected.col(c)).norm(), (actual.col(c) + expected.col(c)).norm()) <
          tolerance);
  }
}

}  // namespace cohortree
