#pragma once

#include "core/distance/condensed.hpp"
#include "tests/core/support/checks.hpp"
#include "tests/core/support/fixture.hpp"

namespace cohortree {

// One of the datasets of tests/reference/clustering-data.R.
inline Matrix dataset(const std::string& name) {
  static const Fixture all = Fixture::load("clustering-data");
  return all[name].matrix();
}

// Calls check(data, expected) for each dataset named in `results`.
template <class Check>
void for_each_dataset(const Fixture& results, Check check) {
  REQUIRE(!results.keys().empty());
  for (const std::string& name : results.keys()) {
    INFO("dataset ", name);
    check(dataset(name), results[name]);
  }
}

inline Distances euclidean(const Matrix& points) {
  Distances distances(points.rows());
  for (int i = 0; i < points.rows(); ++i)
    for (int j = i + 1; j < points.rows(); ++j)
      distances.after(i)[j] = (points.row(i) - points.row(j)).norm();
  return distances;
}

// To four decimals, as in the R scripts, so that both sides see the same ties.
inline Distances rounded_euclidean(const Matrix& points) {
  Distances distances = euclidean(points);
  for (double& value : distances.values()) value = std::round(value * 1e4) / 1e4;
  return distances;
}

// Sample i is a copy of point i mod `distinct`.
inline Matrix repeated_points(int distinct, int samples, int features) {
  Random random(7);
  const Matrix points = normal_matrix(random, distinct, features);
  Matrix repeated(samples, features);
  for (int i = 0; i < samples; ++i) repeated.row(i) = points.row(i % distinct);
  return repeated;
}

// Sample i lies near point i mod `groups`, far from the others.
inline Matrix separated_groups(int groups, int samples, int features) {
  Random random(8);
  return 50 * repeated_points(groups, samples, features) + normal_matrix(random, samples, features);
}

// 0, 1, …, groups − 1, 0, 1, …: the true labels of both.
inline Ints cyclic_labels(int groups, int samples) {
  Ints labels(samples);
  for (int i = 0; i < samples; ++i) labels[i] = i % groups;
  return labels;
}

}  // namespace cohortree
