#include "core/simulate/draws.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <map>

namespace cohortree {
namespace {

TEST_CASE("noise is normal about the means, with the given spread") {
  const Eigen::ArrayXXd z = (add_noise(Matrix::Constant(200, 100, 5), 2, 1).array() - 5) / 2;
  // Each bound is about four standard errors.
  CHECK(std::abs(z.mean()) < 0.03);
  CHECK(std::abs(z.square().mean() - 1) < 0.04);
  CHECK(std::abs((z.abs() > 1.96).cast<double>().mean() - 0.05) < 0.006);
}

TEST_CASE("the noise follows the seed, whatever the means") {
  const Matrix zero = Matrix::Zero(4, 3), one = Matrix::Ones(4, 3);
  CHECK((add_noise(one, 1, 7) - add_noise(zero, 1, 7)).isApprox(one));
  CHECK(add_noise(zero, 1, 7) != add_noise(zero, 1, 8));
}

TEST_CASE("every order is about as likely as another") {
  std::map<Ints, int> counts;
  for (const Ints& order : random_orders(6000, 3, 1)) ++counts[order];
  CHECK(counts.size() == 6);
  for (const auto& [order, count] : counts) {
    CHECK(std::ranges::is_permutation(order, Ints{0, 1, 2}));
    CHECK(std::abs(count - 1000) < 120);
  }
}

}  // namespace
}  // namespace cohortree
