#include "core/modules/modules.hpp"

#include "tests/core/support/checks.hpp"
#include "tests/core/support/fixture.hpp"

namespace cohortree {
namespace {

constexpr CoexpressionOptions kWeighted{.ranked = false, .weighted = true, .power = 5};

Ints every_third(int first, int genes) {
  Ints chosen = sequence(genes);
  std::erase_if(chosen, [&](int gene) { return gene % 3 != first; });
  return chosen;
}

// Consecutive genes follow one factor for each size, a third of them inversely. The rest are noise.
Matrix planted(int seed, int genes, const Ints& sizes, GeneSets& truth) {
  Random random(seed, {0});
  Matrix data = normal_matrix(random, 80, genes);
  int gene = 0;
  for (const int size : sizes) {
    const Matrix factor = normal_matrix(random, 80, 1);
    Ints& members = truth.emplace_back();
    for (; length(members) < size; members.push_back(gene++))
      data.col(gene) += (gene % 3 == 0 ? -1 : 1) * (1.5 + 0.1 * (gene % 10)) * factor;
  }
  return data;
}

TEST_CASE("topological overlap equals WGCNA's, unweighted and weighted, at any thread count") {
  const Fixture r = Fixture::load("batches-and-modules")["modules"];
  const Ints shown = r["shown"].ints(-1);
  for (const CoexpressionOptions& options : {CoexpressionOptions(), kWeighted}) {
    const auto compute = [&] { return overlap_distances(r["data"].matrix(), options); };
    const Distances distances = compute(), threaded = with_threads(3, compute);
    const Matrix expected = r[options.weighted ? "weighted" : "unweighted"].matrix();
    for (int row = 0; row < length(shown); ++row)
      for (int j = 0; j < expected.cols(); ++j)
        check_close(1 - distances(shown[row], j), expected(row, j), 0, 1e-12);
    CHECK(std::ranges::equal(distances.values(), threaded.values()));
  }
}

TEST_CASE("eigengenes equal WGCNA's but for their length") {
  const Fixture r = Fixture::load("batches-and-modules")["modules"];
  const Matrix data = r["data"].matrix();
  for (const bool standardise : {true, false}) {
    const Fixture expected = r[standardise ? "standardised" : "centred"];
    for (int m = 0; m < 3; ++m) {
      Module found = summarise_module(data, every_third(m, data.cols()), standardise);
      to_unit_profile(found.eigengene);
      check_close(found.eigengene, row_of(expected["values"].matrix(), m), 0, 1e-10);
      if (m == 0) check_close(found.memberships, expected["memberships"].doubles(), 0, 1e-10);
      if (standardise) check_close(found.share, expected["shares"].doubles()[m]);
    }
  }
}

TEST_CASE("planted modules are found from the largest down, and none in noise") {
  for (const int seed : {1, 2, 3})
    for (const CoexpressionOptions& network : {CoexpressionOptions(), kWeighted}) {
      GeneSets truth, found, none;
      for (const Module& own :
           detect_modules(planted(seed, 300, {70, 40, 25}, truth), {.network = network}).modules)
        found.push_back(own.genes);
      CHECK(found == truth);
      CHECK(detect_modules(planted(seed, 200, {}, none), {.network = network}).modules.empty());
    }
}

TEST_CASE("detection keeps to the most variable genes, and skips constant genes and absent samples") {
  GeneSets truth;
  Matrix data = planted(4, 200, {40, 30}, truth);
  data.leftCols(40) *= 0.01;
  data.col(199).setConstant(0.1);
  data.row(5).setConstant(kMissing);
  data(7, 50) = kMissing;
  const ModuleSet set = detect_modules(data, {.network = {}, .most_genes = 100});
  REQUIRE(set.modules.size() == 1);
  CHECK(set.modules[0].genes == truth[1]);
  CHECK(is_missing(set.modules[0].eigengene[5]));
  CHECK(set.imputed == 1);
  CHECK(detect_modules(data, {}).modules.size() == 2);
  CHECK(detect_modules(data, {.network = {}, .merge_above = 0}).modules.size() == 1);
}

}  // namespace
}  // namespace cohortree
