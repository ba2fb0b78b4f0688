// Stability, validation and agreement with another layer.

#include "core/distance/distance.hpp"
#include "core/subgroups/layer_agreement.hpp"
#include "core/subgroups/stability.hpp"
#include "core/subgroups/validation.hpp"
#include "core/tree/linkage.hpp"
#include "tests/core/support/checks.hpp"

using namespace cohortree;

namespace {

// Odd samples lie `apart` from even ones.
Matrix two_groups(Random& random, int samples, double apart) {
  Matrix data = normal_matrix(random, samples, 12);
  for (int i = 1; i < samples; i += 2) data.row(i).array() += apart;
  return data;
}

Tree ward_tree(const Matrix& data) { return grow_tree(compute_distances(data, "euclidean"), "ward.D2"); }

}  // namespace

TEST_CASE("a real split is always recovered and splits of noise are not, however resamples are batched") {
  Random random(1);
  const Matrix data = two_groups(random, 80, 4);
  const Tree tree = ward_tree(data);
  const std::vector<Split> splits = valid_splits(tree, 8);
  const auto add = [&](const Recovery& so_far, int count) {
    return add_resamples(so_far, count, compute_distances(data, "euclidean"), tree.order, splits,
                         {"ward.D2", 1});
  };
  const Recovery recovery = add({}, 20);
  CHECK(recovery.worse[0] == 20);
  for (int s = 1; s < length(splits); ++s) CHECK(recovery.worse[s] / recovery.counted[s] < 0.8);
  CHECK(recovery.worse == with_threads(3, [&] { return add(add({}, 7), 13); }).worse);
}

TEST_CASE("new samples go to the nearer centroid at each merge") {
  Random random(2);
  const Matrix both = two_groups(random, 100, 0.7), first = both.topRows(60);
  const Tree tree = ward_tree(first);
  const std::vector<Split> splits = valid_splits(tree, 1);
  const std::vector<Sides> arrivals = send_down_tree(tree, splits, compute_distances(both, "euclidean"));
  CHECK(length(arrivals[0].left) + length(arrivals[0].right) == 40);
  for (int s = 0; s < length(splits); ++s) {
    const Sides sides = sides_of(splits[s], tree.order);
    const auto to_centroid = [&](int sample, const Ints& side) {
      return (both.row(60 + sample) - first(side, Eigen::placeholders::all).colwise().mean()).norm();
    };
    for (const int i : arrivals[s].left) CHECK(to_centroid(i, sides.left) < to_centroid(i, sides.right));
    for (const int i : arrivals[s].right) CHECK(to_centroid(i, sides.left) > to_centroid(i, sides.right));
  }
}

TEST_CASE("direction is an effect's sign, or the way that shares shift") {
  const auto ratio = [](double value) {
    return Contrast{{}, {}, {.effect_kind = kOddsRatio, .effect = {value}}};
  };
  CHECK(same_direction(ratio(0.2), ratio(0.9)));
  CHECK(!same_direction(ratio(0.2), ratio(kInfinity)));
  CHECK(!same_direction(ratio(0.2), ratio(kMissing)));
  const auto shares = [](Doubles levels) {
    return Contrast{{"categorical", std::move(levels), 3, {}}, {{0, 1}, {2, 3}}, {.effect_kind = kCramersV}};
  };
  CHECK(same_direction(shares({0, 0, 1, 2}), shares({0, 1, 2, 2})));
  CHECK(!same_direction(shares({0, 0, 1, 2}), shares({2, 1, 0, 0})));
}

TEST_CASE("a layer that divides the samples the same way agrees, and absent samples are left out") {
  Random random(3);
  const Tree tree = ward_tree(two_groups(random, 22, 5));
  Matrix layer = two_groups(random, 22, 5);
  layer.topRows(2).setConstant(kMissing);
  const std::vector<Sides> sides{sides_of(valid_splits(tree, 5)[0], tree.order)};
  const TestResult result = test_layer_agreement(layer, sides, {"euclidean", "ward.D2"})[0];
  CHECK(result.known_left == 10);
  // The two ways to separate ten from ten, of C(20, 10).
  check_close(result.p, 2.0 / 184756);
  check_close(result.effect.value, 1);
  layer.setConstant(kMissing);
  CHECK(test_layer_agreement(layer, sides, {"euclidean", "ward.D2"})[0].note ==
        "no known values on either side");
}
