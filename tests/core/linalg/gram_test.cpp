#include "core/linalg/gram.hpp"

#include "tests/core/support/checks.hpp"

using namespace cohortree;

TEST_CASE("products equal plain sums at sizes on both sides of a tile, a block and a strip") {
  Random random(1);
  for (const auto& [rows, columns] : {std::pair(1, 1), {3, 7}, {5, 256}, {9, 513}, {128, 3}, {261, 10}}) {
    const Matrix a = normal_matrix(random, rows, columns), b = normal_matrix(random, 6, columns);
    const Matrix own = gram(a);
    CHECK((own - a.lazyProduct(a.transpose())).cwiseAbs().maxCoeff() < 1e-11);
    CHECK((row_products(a, b) - a.lazyProduct(b.transpose())).cwiseAbs().maxCoeff() < 1e-11);
    CHECK((own == own.transpose()));
    CHECK((own == with_threads(3, [&] { return gram(a); })));
  }
}
