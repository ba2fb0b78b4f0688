#include "core/tree/diana.hpp"

#include "tests/core/cluster/datasets.hpp"

namespace cohortree {
namespace {

TEST_CASE("DIANA grows R's tree, ties and duplicates included") {
  for_each_dataset(Fixture::load("clusterers")["diana"], [](const Matrix& data, const Fixture& expected) {
    const Tree tree = diana(rounded_euclidean(data));
    CHECK(tree.order == expected["order"].ints(-1));
    CHECK(tree.left == expected["left"].ints(-1));
    CHECK(tree.right == expected["right"].ints(-1));
    CHECK(tree.height == expected["height"].doubles());
  });
}

TEST_CASE("a far outlier leaves the rest of the DIANA tree as it was") {
  const Matrix data = dataset("noise");
  Matrix with_outlier = Matrix::Constant(data.rows() + 1, data.cols(), 1e15);
  with_outlier.topRows(data.rows()) = data;
  Ints order = diana(euclidean(with_outlier)).order;
  order.pop_back();
  CHECK(order == diana(euclidean(data)).order);
}

TEST_CASE("DIANA takes one sample, two, or nothing but copies") {
  CHECK(diana(Distances(1)).order == Ints{0});
  CHECK(diana(Distances(2, Doubles{3})).height == Doubles{3});
  CHECK(diana(euclidean(repeated_points(1, 50, 2))).height == Doubles(49));
  CHECK(cut_tree(diana(euclidean(repeated_points(3, 150, 2))), 3) == cyclic_labels(3, 150));
  CHECK_THROWS_AS(diana(Distances(2, Doubles{kMissing})), std::invalid_argument);
}

}  // namespace
}  // namespace cohortree
