#include "core/cluster/labels.hpp"
#include "core/distance/distance.hpp"
#include "core/fusion/factors.hpp"
#include "core/fusion/support.hpp"
#include "core/linalg/gram.hpp"
#include "core/linalg/nnls.hpp"
#include "tests/core/cluster/datasets.hpp"
#include "tests/core/fusion/layers.hpp"

namespace cohortree {
namespace {

constexpr std::array kSimilarities{"snf", "anf", "average-kernel", "mkkm-mr"};
constexpr std::array kMethods{"snf", "anf", "average-kernel", "mkkm-mr", "intnmf"};

// Three overlapping groups.
std::vector<Matrix> faint_layers(Random& random, int samples) {
  std::vector<Matrix> tables;
  for (const int features : {14, 9, 6})
    tables.emplace_back(0.6 * repeated_points(3, samples, features) +
                        normal_matrix(random, samples, features));
  return tables;
}

// The samples in `order`, the layers in reverse, and each on a scale and origin of its own.
std::vector<Matrix> disguised(const std::vector<Matrix>& tables, const Ints& order) {
  std::vector<Matrix> changed;
  for (const double scale : {1e-20, 1e9, 3.0})
    changed.emplace_back(scale * (tables[2 - length(changed)](order, Eigen::placeholders::all).array() + 5));
  return changed;
}

void check_same_distances(const Layers& first, const Layers& second, const Ints& order) {
  for (const char* method : kSimilarities) {
    INFO(std::string(method));
    const Ints rows = sequence(first.samples());
    check_close(fused_distances(second, rows, method, {}).values(),
                fused_distances(first, rows, method, {}).subset(order).values(), 1e-7, 1e-6);
  }
}

TEST_CASE("Sample order, layer order and layer scale change no method's result") {
  for (const int samples : {19, 66}) {
    Random random(samples);
    const std::vector<Matrix> tables = faint_layers(random, samples);
    Ints order = sequence(samples);
    random.shuffle(order);
    const std::vector<Matrix> changed = disguised(tables, order);
    const Layers first = layers_of(tables, {1, 2, 3}), second = layers_of(changed, {3, 2, 1});
    check_same_distances(first, second, order);
    for (const char* method : kMethods) {
      INFO(std::string(method), " on ", samples);
      CHECK(labels_by(second, method, 3) == number_by_appearance(pick(labels_by(first, method, 3), order)));
    }
    const Matrix scores = fit_factors(tables, 3).scores(order, Eigen::placeholders::all);
    CHECK(largest_gap(fit_factors(changed, 3).scores, scores) < 1e-7);
  }
}

TEST_CASE("Tied distances do not let the order of the samples into a network") {
  Random random(3);
  std::vector<Matrix> tables = faint_layers(random, 60);
  tables[2] = (tables[2].leftCols(3).array() > 0.8).cast<double>().eval();
  Ints order = sequence(60);
  random.shuffle(order);
  check_same_distances(layers_of(tables), layers_of(disguised(tables, order)), order);
}

TEST_CASE("Every method finds groups that share no neighbours, in one layer or two, at any thread count") {
  const Matrix groups = separated_groups(4, 100, 40);
  for (const char* method : kMethods) {
    INFO(std::string(method));
    CHECK(labels_by(layers_of({groups}), method, 4) == cyclic_labels(4, 100));
    const Layers layers = layers_of({groups, separated_groups(4, 100, 11)});
    CHECK(with_threads(3, [&] { return labels_by(layers, method, 4); }) == cyclic_labels(4, 100));
  }
  const Layers layers = layers_of({groups, groups.cwiseAbs()});
  for (const char* method : kSimilarities) {
    const auto fuse = [&] { return fused_distances(layers, sequence(100), method, {}); };
    CHECK(std::ranges::equal(with_threads(3, fuse).values(), fuse().values()));
  }
}

TEST_CASE("No method makes up clusters among identical samples") {
  const Layers layers = layers_of({repeated_points(3, 60, 5), repeated_points(3, 60, 8)});
  for (const char* method : kMethods) CHECK(labels_by(layers, method, 4).empty());
}

TEST_CASE("A resample gives what its samples would give as a cohort") {
  Random random(4);
  std::vector<Matrix> tables = faint_layers(random, 50), kept;
  Ints rows = sequence(50);
  std::erase_if(rows, [](int row) { return row % 4 == 1; });
  kept.reserve(tables.size());
  for (const Matrix& table : tables) kept.emplace_back(table(rows, Eigen::placeholders::all));
  for (const char* method : kSimilarities)
    check_close(fused_distances(layers_of(tables), rows, method, {}).values(),
                fused_distances(layers_of(kept), sequence(length(rows)), method, {}).values(), 1e-8);
}

TEST_CASE("The factor model's bound never falls, and it recovers planted factors and where they act") {
  Random random(5);
  const int n = 150;
  // One factor is shared, one is the first layer's own, and one is in the last two.
  const Matrix planted = normal_matrix(random, n, 3);
  const Matrix acts{{1, 1, 0}, {1, 0, 1}, {1, 0, 1}};
  const Matrix strengths{{1, 0.7, 1}, {1, 1, 0.5}, {0.3, 1, 1}};
  std::vector<Matrix> tables;
  for (int v = 0; v < 3; ++v) {
    Matrix weights = normal_matrix(random, 40, 3);
    for (int k = 0; k < 3; ++k) weights.col(k) *= acts(v, k) * strengths(v, k);
    tables.emplace_back(row_products(planted, weights) + normal_matrix(random, n, 40));
  }
  const FactorFit fit = fit_factors(tables, 6);
  CHECK(fit.converged);
  CHECK(std::ranges::is_sorted(fit.bounds));
  // A spare factor is switched off, or keeps a sliver of the noise.
  CHECK(supported_scores(fit).cols() < 6);
  CHECK(fit.explained.bottomRows(3).maxCoeff() < 0.02);
  for (int k = 0; k < 3; ++k) {
    const Vector truth = (planted.col(k).array() - planted.col(k).mean()).matrix().normalized();
    Vector correlations(3);
    for (int c = 0; c < 3; ++c) correlations[c] = std::abs(truth.dot(fit.scores.col(c).normalized()));
    int match = 0;
    CHECK(correlations.maxCoeff(&match) > 0.95);
    for (int v = 0; v < 3; ++v) CHECK((fit.explained(match, v) > 0.01) == (acts(v, k) == 1));
  }
}

TEST_CASE("Non-negative least squares meets the conditions of the optimum, from any guess") {
  Random random(6);
  for (const int size : {1, 2, 5, 14}) {
    Matrix design = normal_matrix(random, size, 20);
    if (size == 5) design.row(3) = design.row(1);
    const Matrix products = gram(design);
    Nnls solver(products);
    for (int trial = 0; trial < 30; ++trial) {
      const Matrix b = row_products(normal_matrix(random, 1, 20), design);
      Matrix x = normal_matrix(random, 1, size);
      solver.solve(b.data(), x.data());
      const Matrix gradient = row_products(x, products) - b;
      CHECK(x.minCoeff() >= 0);
      CHECK(gradient.minCoeff() > -1e-10);
      CHECK(x.cwiseProduct(gradient).norm() < 1e-10);
    }
  }
}

TEST_CASE("A layer's support for a split follows from the sides' means and variances") {
  Random random(9);
  const Matrix points = faint_layers(random, 30)[2];
  Ints order = sequence(30);
  random.shuffle(order);
  const Split split{.start = 4, .n_left = 9, .n_right = 14};
  const Sides sides = sides_of(split, order);
  const auto mean = [&](const Ints& side) -> Matrix {
    return points(side, Eigen::placeholders::all).colwise().mean();
  };
  const auto squares = [&](const Ints& side) {
    return (points(side, Eigen::placeholders::all).rowwise() - mean(side).row(0)).squaredNorm();
  };
  const auto to_centre = [&](int sample, Ints side) {
    std::erase(side, sample);
    return (points.row(sample) - mean(side)).squaredNorm() -
           squares(side) / length(side) / (length(side) - 1);
  };
  double placed = 0;
  for (const int i : sides.left) placed += (to_centre(i, sides.left) < to_centre(i, sides.right)) / 18.0;
  for (const int i : sides.right) placed += (to_centre(i, sides.right) < to_centre(i, sides.left)) / 28.0;
  const Support support = layer_support(compute_distances(points, "euclidean"), order, {split});
  check_close(support.placed[0], placed);
  check_close(support.explained[0], 1 - (squares(sides.left) + squares(sides.right)) /
                                            squares({order.begin() + 4, order.begin() + 27}));
}

}  // namespace
}  // namespace cohortree
