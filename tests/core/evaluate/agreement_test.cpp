#include "tests/core/evaluate/cases.hpp"

using namespace cohortree;

TEST_CASE("ARI and NMI equal those of mclust and igraph") {
  const Fixture fixture = Fixture::load("evaluate");
  const Partition grade = partition_by(fixture["grade"].outcome().values);
  for (const Fixture& item : fixture["partitions"].items()) {
    const Agreement found = agreement(cross_table(partition_of(item), grade));
    check_close(found.ari, item["ari"].number());
    check_close(found.nmi, item["nmi"].number());
  }
}

TEST_CASE("Agreement is symmetric, is 1 with itself, and counts the pairs that both partitions hold") {
  Random random(1);
  for (int trial = 0; trial < 40; ++trial) {
    const int n = 20 + random.below(30);
    const Partition a = random_partition(random, n, 2 + random.below(5), 0.2);
    const Partition b = random_partition(random, n, 2 + random.below(5), 0.2);
    double both = 0, either = 0;
    for (int i = 0; i < n; ++i) {
      for (int j = 0; j < i; ++j) {
        if (std::min({a[i], a[j], b[i], b[j]}) == kAbsent) continue;
        if (a[i] == a[j] && b[i] == b[j]) ++both;
        if (a[i] == a[j] || b[i] == b[j]) ++either;
      }
    }
    const Agreement forth = agreement(cross_table(a, b)), back = agreement(cross_table(b, a));
    const Agreement same = agreement(cross_table(a, a));
    check_close(forth.jaccard, both / either);
    check_close(Doubles{forth.jaccard, forth.ari, forth.nmi}, Doubles{back.jaccard, back.ari, back.nmi}, 0,
                1e-12);
    check_close(Doubles{same.jaccard, same.ari, same.nmi}, Doubles{1, 1, 1});
  }
}

TEST_CASE("Two partitions of one cluster have an NMI of 1 and no ARI") {
  const Agreement found = agreement(cross_table(Partition(7), Partition(7)));
  check_close(Doubles{found.jaccard, found.ari, found.nmi}, Doubles{1, kMissing, 1});
}
