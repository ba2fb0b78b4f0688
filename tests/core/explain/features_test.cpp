#include "core/explain/features.hpp"

#include <algorithm>

#include "core/explain/column_sorter.hpp"
#include "tests/core/support/checks.hpp"
#include "tests/core/support/fixture.hpp"

namespace cohortree {

TEST_CASE("the sorting network agrees with std::sort at every length, with ties and gaps") {
  Random random(3, {});
  for (int rows = 0; rows < 300; rows += 1 + rows / 40) {
    Matrix data = (4 * normal_matrix(random, rows, 11)).array().round();
    data = (data.array() == 2).select(kMissing, data);
    const ColumnSorter sorter(data);
    for (int j = 0; j < data.cols(); ++j) {
      Doubles expected(data.col(j).begin(), data.col(j).end());
      std::erase_if(expected, is_missing);
      std::sort(expected.begin(), expected.end());
      const int place = j % ColumnSorter::kWidth;
      CHECK(sorter.sort(j - place)[place] == expected);
    }
  }
}

TEST_CASE("feature statistics and tests equal R's, with ties, gaps, singletons and constants") {
  for (const Fixture& expected : Fixture::load("explain")["features"].items()) {
    const auto found = with_threads(
        3, [&] { return compare_features(expected["left"].matrix(), expected["right"].matrix(), true); });
    const std::pair<std::string, Doubles> columns[] = {{"known_left", found.known_left},
                                                       {"known_right", found.known_right},
                                                       {"mean_left", found.mean_left},
                                                       {"mean_right", found.mean_right},
                                                       {"median_left", found.median_left},
                                                       {"median_right", found.median_right},
                                                       {"difference", found.difference},
                                                       {"standardised", found.standardised},
                                                       {"signal_to_noise", found.signal_to_noise},
                                                       {"auc", found.auc},
                                                       {"p_welch", found.p_welch},
                                                       {"p_wilcoxon", found.p_wilcoxon}};
    for (const auto& column : columns) {
      INFO(column.first);
      check_close(column.second, expected[column.first].doubles(), 1e-10, column.first[0] == 'p' ? 0 : 1e-14);
    }
  }
}

TEST_CASE("features are ranked by size in either direction, and scarcely measured ones come last") {
  constexpr double kGap = kMissing;
  // Constant; slightly higher; cleanly lower but widely spread; far higher but for one; a clean divide;
  // scarce.
  const Matrix left{{1, 2, -90, 0, 1, 500},
                    {1, 3, -3, 9, 1, 501},
                    {1, 4, -2, 9, 1, kGap},
                    {1, 5, -1, 9, 1, kGap},
                    {1, 6, 0, 9, 1, kGap}};
  const Matrix right{
      {1, 1, 1, 1, 0, 1}, {1, 2, 2, 1, 0, 2}, {1, 3, 3, 1, 0, 3}, {1, 4, 4, 1, 0, 4}, {1, 5, 5, 1, 0, 5}};
  const FeatureComparison features = compare_features(left, right, false);
  CHECK(features.standardised[4] == kInfinity);
  CHECK(rank_features(features, false) == Ints{4, 3, 2, 1, 0, 5});
  CHECK(rank_features(features, true) == Ints{4, 2, 3, 1, 0, 5});
  CHECK(std::ranges::all_of(features.p_welch, is_missing));
}

TEST_CASE("z-scores keep gaps, and are 0 for a constant row") {
  const Matrix z = row_z_scores(Matrix{{2, kMissing, 4, 6}, {7, 7, 7, 7}});
  check_close(row_of(z, 0), Doubles{-1, kMissing, 0, 1});
  check_close(row_of(z, 1), Doubles{0, 0, 0, 0});
}

}  // namespace cohortree
