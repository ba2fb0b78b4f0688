#include "core/distance/distance.hpp"

#include <array>

#include "core/base/errors.hpp"
#include "tests/core/support/checks.hpp"
#include "tests/core/support/fixture.hpp"

using namespace cohortree;

namespace {

constexpr std::array kNames{"euclidean", "manhattan", "maximum", "canberra",
                            "binary",    "cosine",    "pearson", "spearman"};

Ints blamed_samples(const Matrix& data, const std::string& name) {
  try {
    compute_distances(data, name);
  } catch (const SampleError& error) {
    return error.samples;
  }
  return {};
}

}  // namespace

TEST_CASE("every distance equals R's, with ties, zeros and gaps") {
  const Fixture tables = Fixture::load("trees")["distances"];
  for (const std::string& table : tables.keys()) {
    for (const std::string name : kNames) {
      INFO(table, " ", name);
      check_close(compute_distances(tables[table]["data"].matrix(), name).values(),
                  tables[table]["expected"][name].doubles(), 1e-12);
    }
  }
}

TEST_CASE("a distance depends on its pair alone, whatever the block or the thread") {
  Random random(2);
  for (const double gaps : {0.0, 0.1}) {
    Matrix data = normal_matrix(random, 140, 20);
    for (double& value : std::span(data.data(), data.size()))
      value = random.uniform() < gaps ? kMissing : value;
    const Ints few{139, 3, 127, 128, 64};
    for (const std::string name : kNames) {
      INFO(name);
      const Distances all = compute_distances(data, name);
      check_close(all.subset(few).values(),
                  compute_distances(data(few, Eigen::placeholders::all), name).values());
      const Distances threaded = with_threads(3, [&] { return compute_distances(data, name); });
      CHECK(std::ranges::equal(all.values(), threaded.values()));
    }
  }
}

TEST_CASE("near-duplicates and a large common offset keep their digits") {
  Random random(3);
  for (const double offset : {0.0, 1e9}) {
    Matrix data = (normal_matrix(random, 40, 300).array() * 1024).round() / 1024 + offset;
    data.row(1) = data.row(2) = data.row(0);
    data(1, 5) += 0x1p-22;
    const Distances distances = compute_distances(data, "euclidean");
    CHECK(distances(0, 1) == 0x1p-22);
    CHECK(distances(0, 2) == 0);
    for (int j = 3; j < 40; ++j) check_close(distances(0, j), (data.row(0) - data.row(j)).norm(), 1e-13);

    // To first order, the angle is the part of the nudge that is across the centred profile.
    const Vector centred = (data.row(0).array() - offset) - (data.row(0).array() - offset).mean();
    const double across = 1 - 1.0 / 300 - square(centred[5]) / centred.squaredNorm();
    const double expected = 0x1p-44 * across / centred.squaredNorm() / 4;
    check_close(compute_distances(data, "pearson")(0, 1), expected, 1e-6);
    data(7, 0) = kMissing;
    check_close(compute_distances(data, "pearson")(0, 1), expected, 1e-6);
  }
}

TEST_CASE("whole numbers give exact distances, so ties stay ties") {
  Random random(4);
  const Matrix data = (normal_matrix(random, 30, 50).array() * 3 + 1000).round();
  const Distances distances = compute_distances(data, "euclidean");
  for (int j = 1; j < 30; ++j) CHECK(distances(0, j) == (data.row(0) - data.row(j)).norm());
}

TEST_CASE("a pair with nothing in common, or a flat sample, is named") {
  const Matrix apart{{1, 2, 3, 5}, {1, 2, kMissing, kMissing}, {kMissing, kMissing, 4, 3}};
  for (const std::string name : kNames) CHECK(blamed_samples(apart, name) == Ints{1, 2});
  const Matrix flat{{1, 2, 3}, {0.1, 0.1, 0.1}, {0, 0, 0}};
  CHECK(blamed_samples(flat, "pearson") == Ints{1});
  CHECK(blamed_samples(flat, "spearman") == Ints{1});
  CHECK(blamed_samples(flat, "cosine") == Ints{2});
  const Matrix flat_where_shared{{1, 2, kMissing}, {4, 4, 9}};
  CHECK(blamed_samples(flat_where_shared, "pearson") == Ints{0, 1});
  CHECK(blamed_samples(flat_where_shared, "spearman") == Ints{0, 1});
}

TEST_CASE("layers are divided by their largest distance and weighted") {
  Distances total(3, Doubles{1, 2, 4}), layer(3, Doubles{300, 100, 0});
  scale_to_weight(total, 0.25, 3);
  scale_to_weight(layer, 0.75, 3);
  add_distances(total, layer);
  check_close(total.values(), Doubles{0.8125, 0.375, 0.25});
}

TEST_CASE("distances that cannot fit are refused before any is stored") {
  CHECK_THROWS_AS(Distances(100'000), std::bad_alloc);
}
