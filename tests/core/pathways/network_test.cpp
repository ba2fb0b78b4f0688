#include "core/pathways/gsea.hpp"
#include "core/pathways/null_scores.hpp"
#include "core/pathways/scores.hpp"
#include "tests/core/support/checks.hpp"
#include "tests/core/support/fixture.hpp"

namespace cohortree {
namespace {

Links links_of(const Fixture& r) { return {r["nodes"].integer(), r["from"].ints(-1), r["to"].ints(-1)}; }

// The definition, one gene at a time.
double plain_score(const Doubles& weights, const Ints& positions) {
  double total = 0, sum = 0, peak = 0, trough = 0;
  for (const int position : positions) total += weights[position];
  for (int i = 0; i < length(weights); ++i) {
    const bool inside = std::ranges::find(positions, i) != positions.end();
    sum += inside ? weights[i] / total : -1.0 / (length(weights) - length(positions));
    peak = std::max(peak, sum);
    trough = std::min(trough, sum);
  }
  return std::abs(peak + trough) < 1e-12 ? 0 : peak > -trough ? peak : trough;
}

Doubles falling_weights(Random& random, int count, double spread) {
  Doubles weights(count);
  for (double& weight : weights) weight = std::exp(-spread * random.uniform());
  std::ranges::sort(weights, std::greater());
  return weights;
}

TEST_CASE("The walk equals a dense solve in every entry, however small") {
  const Fixture r = Fixture::load("pathways");
  const Network network(links_of(r));
  CHECK(network.link_count() == r["links"].integer());
  for (const WalkOptions& options : {WalkOptions{0.75, "symmetric"}, WalkOptions{0.1, "column"}}) {
    const Matrix walks = random_walks(network, r["seeds"].matrix(), options);
    const Matrix expected = r[options.normalisation].matrix();
    for (int row = 0; row < walks.rows(); ++row)
      check_close(row_of(walks, row), row_of(expected, row), 1e-10);
  }
  CHECK(random_walks(network, Matrix::Zero(1, network.size()), {}).isZero());
  CHECK_THROWS(Network({2, {0}, {2}}));
}

TEST_CASE("A subnetwork keeps the links among its nodes") {
  const Network part = Network({5, {0, 1, 2, 3, 4}, {1, 2, 3, 4, 0}}).induced({0, 2, 3, 4});
  CHECK(part.link_count() == 3);
  CHECK(std::ranges::equal(part.neighbours(3), Ints{0, 2}));
}

TEST_CASE("Enrichment agrees with enumerating every set of the same size") {
  Random random(1);
  // 33 genes are drawn from 34 positions, so that one is passed over.
  for (const int genes : {12, 33}) {
    const Ranking ranking{sequence(genes), falling_weights(random, genes, 3)};
    const GeneSets sets = {{0, 1, 4}, {2, 5, 9}, {genes - 4, genes - 2, genes - 1}};
    constexpr int kPermutations = 40'001;
    const auto results = gsea(EnrichmentWalker(sets, genes), {ranking}, kPermutations, 1)[0];
    Doubles all;
    for (int a = 0; a < genes; ++a)
      for (int b = 0; b < a; ++b)
        for (int c = 0; c < b; ++c) all.push_back(plain_score(ranking.weights, {a, b, c}));
    for (int set = 0; set < length(sets); ++set) {
      const double score = plain_score(ranking.weights, sets[set]);
      double alike = 0, sum = 0, as_extreme = 0;
      for (const double other : all) {
        if (other * score < 0) continue;
        ++alike;
        sum += std::abs(other);
        as_extreme += static_cast<double>(std::abs(other) >= std::abs(score) - 1e-12);
      }
      const double p = as_extreme / alike, draws = kPermutations * alike / length(all);
      check_close(results[set].score, score);
      check_close(results[set].p, p, 0, 4 * std::sqrt(p * (1 - p) / draws) + 1 / draws);
      check_close(results[set].normalised, score / (sum / alike), 4 * 0.4 / std::sqrt(draws));
    }
  }
}

TEST_CASE("Each random score is that of the permutation's first draws") {
  Random random(2);
  const Ints sizes = {1, 2, 3, 5, 8, 13, 21, 34, 55, 89, 144, 295};
  RandomSets random_sets(sizes, 290);
  random_sets.draw(7, 64);
  for (const auto& [genes, spread] : {std::pair{290, 0.1}, {301, 12.0}}) {
    const Doubles weights = falling_weights(random, genes, spread);
    Floats scores;
    random_sets.score(Floats(weights.begin(), weights.end()), scores);
    for (int p = 0; p < 8; ++p) {
      Random draws(7, {64 + p});
      Ints positions;
      for (int slot = 0; slot < length(sizes) && sizes[slot] < genes; ++slot) {
        while (length(positions) < sizes[slot]) {
          const int position = draws.below(RandomSets::universe_of(genes));
          if (position < genes && std::ranges::count(positions, position) == 0) positions.push_back(position);
        }
        check_close(scores[slot * RandomSets::kPermutations + p], plain_score(weights, positions), 0, 3e-5);
      }
    }
  }
}

TEST_CASE("Seeds are a sample's highest genes, and a second walk is subtracted") {
  const Network network(links_of(Fixture::load("pathways")));
  NetworkPlan plan{.node_of_feature = {3, 8, -1, 20, 57, 11}, .seeds = 3};
  const Matrix values{{9, 5, 8, 5, 1, 2}};
  const auto walk_from = [&](const Ints& nodes) {
    Matrix seeds = Matrix::Zero(1, network.size());
    for (const int node : nodes) seeds(0, node) = 1;
    return random_walks(network, seeds, plan.walk);
  };
  const auto check_ranking = [&](const Matrix& visits) {
    const Ranking ranking = rank_nodes(network, values, 0, 1, plan)[0];
    CHECK(length(ranking.genes) == (visits.array().abs() > plan.cutoff).count());
    for (int i = 0; i < length(ranking.genes); ++i) {
      const double visited = visits(0, ranking.genes[i]);
      check_close(ranking.weights[i], std::abs(visited), 1e-7);
      if (i > 0) CHECK(visited <= visits(0, ranking.genes[i - 1]) + 1e-7 * std::abs(visited));
    }
  };
  // The two 5s have the mean rank 3.5, which exceeds 6 − 3.
  check_ranking(walk_from({3, 8, 20}));
  plan.seeds = 1;
  plan.seed_features = {1, 5};
  plan.cutoff = 1e-4;
  check_ranking(walk_from({8}));
  plan.subtracted_features = {0, 4};
  check_ranking(walk_from({8}) - walk_from({3}));
  plan.subtract_lowest = true;
  check_ranking(walk_from({8}) - walk_from({57}));
}

TEST_CASE("RWR-FGSEA of a sample depends neither on threads nor, without the ECDF, on other samples") {
  Random random(3);
  Matrix data = normal_matrix(random, 20, 60);
  PathwayPlan plan{"rwr-fgsea", {{0, 1, 2, 3, 4}, {10, 20, 30, 40, 50, 56}}};
  plan.network = {
      .links = links_of(Fixture::load("pathways")), .node_of_feature = sequence(60), .permutations = 200};
  data.row(17).head(5).array() += 10;
  const Matrix scores = score_pathways(data, plan).scores;
  CHECK(scores(17, 0) == scores.col(0).maxCoeff());
  CHECK(with_threads(2, [&] { return score_pathways(data, plan).scores; }) == scores);
  for (const int row : {0, 9, 17})
    check_close(row_of(score_pathways(data.row(row), plan).scores, 0), row_of(scores, row), 1e-6);

  // The ECDF sees only where a sample stands within each gene.
  plan.ecdf = true;
  const Matrix shifted = data.rowwise() + 100 * normal_matrix(random, 1, 60).row(0);
  const Matrix by_standing = score_pathways(shifted, plan).scores;
  CHECK(by_standing == score_pathways(data, plan).scores);
  CHECK(by_standing(17, 0) == by_standing.col(0).maxCoeff());
}

}  // namespace
}  // namespace cohortree
