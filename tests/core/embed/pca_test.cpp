#include "core/embed/pca.hpp"

#include "tests/core/cluster/datasets.hpp"

namespace cohortree {
namespace {

TEST_CASE("PCA equals prcomp, with the farthest score positive") {
  for_each_dataset(Fixture::load("embeddings")["pca"], [](const Matrix& data, const Fixture& expected) {
    const Pca pca = principal_components(data, 3);
    Matrix scores = expected["scores"].matrix();
    for (int c = 0; c < scores.cols(); ++c)
      if (-scores.col(c).minCoeff() > scores.col(c).maxCoeff()) scores.col(c) *= -1;
    REQUIRE(pca.scores.cols() == scores.cols());
    CHECK((pca.scores - scores).norm() < 1e-11);
    check_close(pca.variances, expected["variances"].doubles(), 1e-12);
    check_close(pca.total_variance, expected["total"].number(), 1e-12);
  });
}

TEST_CASE("a subset's PCA from the shared Gram matrix equals that of its own features") {
  Random random(1);
  const Matrix narrow = normal_matrix(random, 150, 100).array() + 1000;
  // Constant features change nothing, but make the samples the smaller side.
  Matrix wide = Matrix::Constant(150, 170, 0.1);
  wide.leftCols(100) = narrow;
  Ints rows(140);
  for (int& row : rows) row = random.below(150);
  const Pca shared = SubsetPca(wide).fit(rows, 8),
            own = principal_components(narrow(rows, Eigen::placeholders::all), 8);
  CHECK((shared.scores - own.scores).norm() < 1e-9);
  check_close(shared.variances, own.variances);
  check_close(shared.total_variance, own.total_variance);
}

TEST_CASE("components beyond the rank are zero, and duplicates get identical scores") {
  for (const int features : {6, 130}) {
    const Pca pca = principal_components(repeated_points(3, 100, features), 5);
    CHECK(pca.scores.rightCols(3).isZero(0));
    CHECK(pca.scores.row(1) == pca.scores.row(97));
    check_close(pca.variances[0] + pca.variances[1], pca.total_variance);
    CHECK(principal_components(repeated_points(1, 7, features), 2).scores.isZero(0));
  }
  CHECK(principal_components(repeated_points(1, 1, 4), 3).scores == Matrix::Zero(1, 1));
}

TEST_CASE("PCA is the same at any thread count") {
  Random random(2);
  Matrix data = normal_matrix(random, 530, 540);
  data.col(0) *= 30;
  const auto scores = [&] { return principal_components(data, 1).scores; };
  CHECK(with_threads(3, scores) == scores());
}

TEST_CASE("PCA refuses missing values") {
  Matrix data = dataset("noise");
  data(3, 3) = kMissing;
  CHECK_THROWS_AS(principal_components(data, 2), std::invalid_argument);
}

}  // namespace
}  // namespace cohortree
