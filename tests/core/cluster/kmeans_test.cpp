#include "core/cluster/kmeans.hpp"

#include "tests/core/cluster/datasets.hpp"

namespace cohortree {
namespace {

KmeansFit fit(const Matrix& points, int k, int seed = 1) {
  Random random(seed);
  return Kmeans(points).fit(k, {}, random);
}

TEST_CASE("Lloyd's algorithm equals R's from the same seeds") {
  for_each_dataset(Fixture::load("clusterers")["kmeans"], [](const Matrix& data, const Fixture& expected) {
    const KmeansFit result = Kmeans(data).fit_from(expected["seeds"].ints(-1), 100);
    CHECK(result.converged);
    CHECK(result.labels == expected["labels"].ints(-1));
    check_close(result.sum_of_squares, expected["sum_of_squares"].number());
  });
}

TEST_CASE("k-means finds sums of squares as low as R's kmeans with as many starts") {
  // Both are random, so the middle of five runs must lie within or below the range of five of R's.
  for_each_dataset(Fixture::load("clusterers")["kmeans"], [&](const Matrix& data, const Fixture& expected) {
    const Matrix runs_in_r = expected["best"].matrix();
    for (int k = 2; k <= 6; ++k) {
      Doubles sums;
      for (int seed = 1; seed <= 5; ++seed) sums.push_back(fit(data, k, seed).sum_of_squares);
      std::ranges::sort(sums);
      CHECK(sums[2] <= (1 + 1e-12) * runs_in_r.row(k - 2).maxCoeff());
    }
  });
}

TEST_CASE("k-means makes k clusters of k distinct points, and fails with fewer") {
  for (const int features : {1, 3, 40}) {
    const Matrix points = repeated_points(4, 37, features);
    CHECK(fit(points, 4).labels == cyclic_labels(4, 37));
    CHECK(fit(points, 4).sum_of_squares < 1e-10);
    CHECK(fit(points, 5).labels.empty());
    CHECK(fit(points, 1).labels == Ints(37));
    CHECK(fit(points.topRows(3), 3).labels == sequence(3));
    CHECK_THROWS_AS(fit(points.topRows(3), 4), std::invalid_argument);
  }
}

TEST_CASE("an offset, a constant feature and a far outlier do not disturb k-means") {
  const Matrix data = dataset("blobs");
  Matrix disturbed = Matrix::Constant(data.rows() + 1, data.cols() + 1, 1e9);
  disturbed.topLeftCorner(data.rows(), data.cols()) = data.array() + 1e6;
  Ints labels = fit(data, 4).labels;
  labels.push_back(4);
  CHECK(fit(disturbed, 5).labels == labels);
}

TEST_CASE("Lloyd's algorithm says when it ran out of iterations") {
  CHECK_FALSE(Kmeans(dataset("noise")).fit_from({0, 1, 2, 3}, 1).converged);
}

}  // namespace
}  // namespace cohortree
