#include "core/batch/check.hpp"

#include "tests/core/support/checks.hpp"
#include "tests/core/support/fixture.hpp"

namespace cohortree {
namespace {

TEST_CASE("batch measures equal R's, with unlabelled samples, a batch of one and a numeric variable") {
  const Fixture r = Fixture::load("batches-and-modules")["batch"];
  const BatchCheck check = check_batches(r["data"].matrix(), {r["batch"].outcome(), r["day"].outcome()});
  const VariableMeasures &batch = check.variables[0], &day = check.variables[1];
  check_close(check.shares, r["shares"].doubles());
  check_close(batch.dsc, r["dsc"].number());
  check_close(batch.silhouette, r["silhouette"].number());
  check_close(batch.silhouettes, r["silhouettes"].doubles(), 0, 1e-10);
  check_close(batch.r2, r["r2"].doubles(), 0, 1e-10);
  check_close(batch.most_r2, std::ranges::max(r["r2"].doubles()));
  check_close(day.r2, r["day_r2"].doubles(), 0, 1e-10);
  CHECK(is_missing(day.dsc));
}

TEST_CASE("the DSC of data with gaps uses the known values") {
  const Fixture r = Fixture::load("batches-and-modules")["batch"];
  const Matrix data = r["gappy"].matrix();
  const BatchCheck check = check_batches(data, {r["batch"].outcome()});
  check_close(check.variables[0].dsc, r["gappy_dsc"].number());
  CHECK(check.imputed == data.array().isNaN().count());
}

TEST_CASE("an absent sample changes no measure, and one group or all singletons have none") {
  Random random(3, {0});
  Matrix data = normal_matrix(random, 7, 3);
  data.row(6).setConstant(kMissing);
  const Outcome two{"binary", {0, 0, 0, 1, 1, 1, 1}, 2, {}}, one{"binary", {0, 0, 0, 0, 0, 0, 1}, 2, {}};
  const Outcome singletons{"categorical", {0, 1, 2, 3, 4, 5, 5}, 6, {}};
  const BatchCheck check = check_batches(data, {two, one, singletons});
  const BatchCheck without = check_batches(data.topRows(6), {two.subset(sequence(6))});
  CHECK(check.variables[0].silhouette == without.variables[0].silhouette);
  CHECK(check.variables[0].dsc == without.variables[0].dsc);
  CHECK(is_missing(check.scores(6, 0)));
  for (const int v : {1, 2}) CHECK(is_missing(check.variables[v].most_r2));
  CHECK_THROWS(check_batches(Matrix::Ones(5, 3), {}));
}

}  // namespace
}  // namespace cohortree
