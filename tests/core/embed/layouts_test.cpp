// UMAP, t-SNE and the neighbour search under both.

#include <numeric>

#include "core/embed/neighbours.hpp"
#include "core/embed/repulsion.hpp"
#include "core/embed/tsne.hpp"
#include "core/embed/umap.hpp"
#include "core/embed/umap_curve.hpp"
#include "tests/core/cluster/datasets.hpp"

namespace cohortree {
namespace {

constexpr int kRuns = 3;

// The share of each sample's ten nearest neighbours that the layout keeps.
double preserved(const Matrix& points, const Matrix& layout) {
  const Ints before = nearest_neighbours(points, 10).columns, after = nearest_neighbours(layout, 10).columns;
  double kept = 0;
  for (int i = 0; i < length(before); ++i)
    kept += std::ranges::count(std::span(after).subspan(i / 10 * 10, 10), before[i]);
  return kept / length(before);
}

// By how many standard errors the mean of kRuns runs lies above that of the runs in R.
double standard_lead(double sum_of_runs, const Doubles& in_r) {
  const double mean = std::accumulate(in_r.begin(), in_r.end(), 0.0) / length(in_r);
  double variance = 0;
  for (const double value : in_r) variance += square(value - mean) / (length(in_r) - 1);
  return (sum_of_runs / kRuns - mean) / std::sqrt(variance / kRuns + variance / length(in_r));
}

bool keeps_groups_apart(const Matrix& layout, int groups) {
  const Ints nearest = nearest_neighbours(layout, 1).columns;
  return std::ranges::all_of(sequence(layout.rows()),
                             [&](int i) { return nearest[i] % groups == i % groups; });
}

TEST_CASE("nearest neighbours are those of a full stable sort, from points and from distances") {
  for (const char* name : {"counts", "blobs"}) {
    const Matrix points = dataset(name);
    const Distances distances = euclidean(points);
    Ints expected;
    for (int i = 0; i < points.rows(); ++i) {
      Ints others = sequence(points.rows());
      std::erase(others, i);
      std::ranges::stable_sort(others, {}, [&](int j) { return distances(i, j); });
      expected.insert(expected.end(), others.begin(), others.begin() + 7);
    }
    const Sparse from_points = with_threads(2, [&] { return nearest_neighbours(points, 7); });
    CHECK(from_points.columns == expected);
    CHECK(nearest_neighbours(distances, 7).columns == expected);
    check_close(from_points.values, nearest_neighbours(distances, 7).values);
  }
}

TEST_CASE("UMAP's curve is uwot's, and its force table follows the function") {
  for (const Fixture& row : Fixture::load("embeddings")["umap_curves"].items()) {
    const Doubles expected = row.doubles();
    const UmapCurve curve = fit_umap_curve(expected[0], expected[1]);
    // R's nls stops at a relative tolerance of 1e-5.
    check_close(Doubles{curve.a, curve.b}, std::span(expected).last(2), 1e-5);
  }
  const ForceTable table([](double x) { return 1 / x; });
  for (int step = -39; step <= 34; ++step)
    check_close(table(std::pow(1.7, step)), std::pow(1.7, -step), 3e-4);
}

TEST_CASE("UMAP keeps neighbours as well as uwot") {
  for_each_dataset(Fixture::load("embeddings")["umap"], [](const Matrix& data, const Fixture& expected) {
    Random random(1);
    double kept = 0;
    for (int run = 0; run < kRuns; ++run) kept += preserved(data, umap(data, {}, random));
    CHECK(standard_lead(kept, expected.doubles()) > -3);
  });
}

TEST_CASE("t-SNE takes Rtsne's first steps from the same start") {
  const Fixture expected = Fixture::load("embeddings")["tsne_steps"];
  const Matrix layout = tsne_from(dataset("noise"), expected["start"].matrix(), {20, 0, 10, 8}).layout;
  // Rtsne matches each perplexity only to 1e-5.
  CHECK((layout - expected["layout"].matrix()).norm() < 1e-5 * layout.norm());
}

TEST_CASE("t-SNE keeps neighbours as well as Rtsne, with as low a divergence") {
  for_each_dataset(Fixture::load("embeddings")["tsne"], [](const Matrix& data, const Fixture& expected) {
    Random random(1);
    double kept = 0, divergence = 0;
    for (int run = 0; run < kRuns; ++run) {
      const TsneFit fit = tsne(data, {.perplexity = 20}, random);
      kept += preserved(data, fit.layout);
      divergence += tsne_from(data, fit.layout, {.perplexity = 20, .theta = 0, .iterations = 0}).divergence;
    }
    CHECK(standard_lead(kept, expected["preserved"].doubles()) > -3);
    CHECK(standard_lead(divergence, expected["divergence"].doubles()) < 3);
  });
}

TEST_CASE("Barnes–Hut forces are near the exact ones, and the same at any thread count") {
  constexpr int kSamples = 1500;
  Random random(1);
  std::vector<Lanes> points(kSamples), exact(kSamples), serial(kSamples), threaded(kSamples);
  for (Lanes& point : points) point = 10 * Lanes{random.normal(), random.normal()};
  const double total = Repulsion(kSamples, 0.5).find(points, serial);
  CHECK(with_threads(3, [&] { return Repulsion(kSamples, 0.5).find(points, threaded); }) == total);
  check_close(total, Repulsion(kSamples, 0).find(points, exact), 0.03);
  Lanes errors = {}, sizes = {}, differences = {};
  for (int i = 0; i < kSamples; ++i) {
    errors += abs_lanes(serial[i] - exact[i]);
    sizes += abs_lanes(exact[i]);
    differences += abs_lanes(serial[i] - threaded[i]);
  }
  CHECK(sum_lanes(errors) < 0.03 * sum_lanes(sizes));
  CHECK(sum_lanes(differences) == 0);
}

TEST_CASE("layouts keep separate groups apart, even groups of copies") {
  Random random(1);
  for (const Matrix& points : {separated_groups(3, 75, 4), repeated_points(3, 75, 4)}) {
    for (const int dimensions : {1, 2, 5}) {
      const Matrix layout = umap(points, {.dimensions = dimensions, .epochs = 100}, random);
      INFO(dimensions, " dimensions");
      CHECK(layout.cols() == dimensions);
      // On a line, groups that start mixed cannot pass each other.
      CHECK((dimensions == 1 ? layout.allFinite() : keeps_groups_apart(layout, 3)));
    }
    CHECK(keeps_groups_apart(tsne(points, {.perplexity = 8}, random).layout, 3));
  }
  const Matrix copies = repeated_points(1, 20, 2);
  CHECK(umap(copies, {.epochs = 20}, random).allFinite());
  CHECK(tsne(copies, {.perplexity = 5, .iterations = 20}, random).layout.allFinite());
}

TEST_CASE("too few samples for a layout are reported, with the remedy") {
  Random random(1);
  const Matrix points = dataset("noise").topRows(16);
  CHECK_THROWS_WITH(tsne(points, {.perplexity = 5}, random), doctest::Contains("Lower it to 4 or less"));
  CHECK(tsne(points, {.perplexity = 4, .iterations = 5}, random).layout.rows() == 16);
  CHECK_THROWS_WITH(umap(points, {}, random), doctest::Contains("20 neighbours"));
}

}  // namespace
}  // namespace cohortree
