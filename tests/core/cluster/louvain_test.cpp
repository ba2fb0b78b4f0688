#include "core/cluster/louvain.hpp"

#include "tests/core/cluster/datasets.hpp"

namespace cohortree {
namespace {

TEST_CASE("the overlap graph gives igraph's communities igraph's modularity") {
  for_each_dataset(Fixture::load("clusterers")["louvain"], [](const Matrix& data, const Fixture& expected) {
    check_close(modularity(overlap_graph(euclidean(data), 30), expected["labels"].ints(-1), 1),
                expected["modularity"].doubles()[0]);
  });
}

TEST_CASE("Louvain's modularity is on average at least igraph's") {
  for_each_dataset(Fixture::load("clusterers")["louvain"], [](const Matrix& data, const Fixture& expected) {
    const Sparse graph = overlap_graph(euclidean(data), 30);
    Random random(1);
    double lead = 0;
    for (const double in_igraph : expected["modularity"].doubles())
      lead += louvain(graph, {}, random).modularity - in_igraph;
    CHECK(lead >= -1e-12);
  });
}

TEST_CASE("Louvain finds separate groups, and more of them at a higher resolution") {
  Random random(1);
  const Distances distances = euclidean(separated_groups(4, 140, 3));
  const Communities found = neighbour_communities(distances, {}, random);
  CHECK(found.count == 4);
  CHECK(found.labels == cyclic_labels(4, 140));
  CHECK(neighbour_communities(distances, {.resolution = 5}, random).count > 4);
}

TEST_CASE("Louvain takes copies, and fewer samples than neighbours") {
  Random random(1);
  CHECK(neighbour_communities(euclidean(repeated_points(2, 80, 2)), {}, random).labels ==
        cyclic_labels(2, 80));
  CHECK(neighbour_communities(euclidean(repeated_points(9, 9, 2)), {}, random).count == 1);
  CHECK(neighbour_communities(Distances(1), {}, random).labels == Ints{0});
}

}  // namespace
}  // namespace cohortree
