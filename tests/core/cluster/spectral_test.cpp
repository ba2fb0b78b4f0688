#include "core/cluster/spectral.hpp"

#include "tests/core/cluster/datasets.hpp"

namespace cohortree {
namespace {

TEST_CASE("spectral clustering has the eigenvalues and clusters of the dense definition") {
  for_each_dataset(Fixture::load("clusterers")["spectral"], [](const Matrix& data, const Fixture& expected) {
    const Spectral spectral(euclidean(data), 6);
    check_close(spectral.eigenvalues(), expected["values"].doubles());
    Random random(1);
    CHECK(spectral.fit(expected["k"].integer(), random) == expected["labels"].ints(-1));
  });
}

TEST_CASE("spectral clustering tells two rings apart, and five separate groups") {
  Random random(1);
  CHECK(Spectral(euclidean(dataset("rings")), 2).fit(2, random) == cyclic_labels(2, 140));
  const Spectral groups(euclidean(separated_groups(5, 150, 4)), 5);
  CHECK(groups.fit(5, random) == cyclic_labels(5, 150));
  // With fewer clusters than parts, no part is split.
  const Ints fewer = groups.fit(2, random);
  CHECK(std::equal(fewer.begin() + 5, fewer.end(), fewer.begin()));
}

TEST_CASE("spectral clustering keeps copies together, and takes tiny cohorts") {
  Random random(1);
  const Spectral copies(euclidean(repeated_points(3, 60, 2)), 4);
  CHECK(copies.fit(3, random) == cyclic_labels(3, 60));
  CHECK(copies.fit(4, random).empty());
  CHECK(Spectral(euclidean(repeated_points(1, 20, 2)), 2).fit(2, random).empty());
  CHECK(Spectral(Distances(2, Doubles{1}), 5).fit(2, random) == sequence(2));
}

}  // namespace
}  // namespace cohortree
