#include "core/evaluate/indices.hpp"

#include "core/distance/distance.hpp"
#include "tests/core/evaluate/cases.hpp"

using namespace cohortree;

namespace {

std::string our_name(const std::string& name) { return name == "silhouette" ? "cluster_silhouette" : name; }

std::vector<std::string> all_names() {
  std::vector<std::string> names = Fixture::load("indices").items()[0]["indices"].keys();
  std::ranges::transform(names, names.begin(), our_name);
  return names;
}

}  // namespace

TEST_CASE("All 42 indices equal those of clusterCrit") {
  for (const Fixture& item : Fixture::load("indices").items()) {
    const Matrix x = item["x"].matrix();
    const Distances distances = compute_distances(x, "euclidean");
    const Fixture indices = item["indices"];
    REQUIRE(indices.keys().size() == 42);
    for (const std::string& name : indices.keys()) {
      INFO(name, " with ", x.cols(), " features and ", x.rows(), " samples");
      // clusterCrit computes part of these three in single precision.
      const bool is_coarse = name == "point_biserial" || name == "scott_symons" || name == "s_dbw";
      check_close(InternalIndices({our_name(name)}, distances).compute(partition_of(item), x)[0],
                  indices[name].number(), is_coarse ? 1e-6 : 1e-9);
    }
  }
}

TEST_CASE("A resample has the indices of its samples alone") {
  Random random(3);
  const Matrix x = normal_matrix(random, 80, 2);
  const Partition labels = random_partition(random, 80, 3, 0.25);
  const Ints kept = members_of(labels);
  const Matrix rows = x(kept, Eigen::placeholders::all);
  const Distances all = compute_distances(x, "euclidean"), own = compute_distances(rows, "euclidean");
  check_close(InternalIndices(all_names(), all).compute(labels, rows),
              InternalIndices(all_names(), own).compute(pick(labels, kept), rows), 1e-9);
}

TEST_CASE("Without features, only the indices of distances have a value") {
  Random random(4);
  const Distances distances = compute_distances(normal_matrix(random, 20, 2), "euclidean");
  const Doubles values =
      InternalIndices({"dunn", "gdi13", "trace_wib"}, distances).compute(random_partition(random, 20, 2), {});
  CHECK(values[0] > 0);
  CHECK((is_missing(values[1]) && is_missing(values[2])));
}
