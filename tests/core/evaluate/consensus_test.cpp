#include "core/evaluate/consensus.hpp"

#include "tests/core/evaluate/cases.hpp"

using namespace cohortree;

namespace {

double plain_consensus(const std::vector<Partition>& resamples, int i, int j) {
  double held = 0, together = 0;
  for (const Partition& labels : resamples) {
    if (labels[i] == kAbsent || labels[j] == kAbsent) continue;
    ++held;
    if (labels[i] == labels[j]) ++together;
  }
  return held > 0 ? together / held : kMissing;
}

}  // namespace

TEST_CASE("PAC and the consensus image equal plain counts, for any number of resamples") {
  Random random(5);
  const int n = 24;
  for (const int count : {2, 10, 64, 150}) {
    std::vector<Partition> resamples(count);
    for (Partition& labels : resamples) labels = random_partition(random, n, 2 + random.below(16), 0.3);
    const Partition whole = random_partition(random, n, 3);
    const ConsensusImage image = consensus_image(resamples, whole, 100);
    CHECK(std::ranges::is_permutation(image.order, sequence(n)));
    CHECK(std::ranges::is_sorted(pick(whole, image.order)));
    double ambiguous = 0;
    for (int a = 0; a < n; ++a) {
      for (int b = 0; b < a; ++b) {
        const double expected = plain_consensus(resamples, image.order[a], image.order[b]);
        check_close(image.matrix(a, b), expected);
        if (expected > 0.1 && expected < 0.9) ++ambiguous;
      }
    }
    check_close(ambiguous_share(resamples), ambiguous / (n * (n - 1) / 2.0));
  }
}

TEST_CASE("A reduced image averages blocks of the full one") {
  Random random(6);
  std::vector<Partition> resamples(7);
  for (Partition& labels : resamples) labels = random_partition(random, 20, 3);
  const Matrix full = consensus_image(resamples, resamples[0], 20).matrix;
  const Matrix reduced = consensus_image(resamples, resamples[0], 5).matrix;
  REQUIRE(reduced.rows() == 5);
  for (int r = 0; r < 5; ++r)
    for (int c = 0; c < 5; ++c) check_close(reduced(r, c), full.block(4 * r, 4 * c, 4, 4).mean());
}
