#pragma once

#include "core/evaluate/partition.hpp"

namespace cohortree {

// Counts over the samples that two partitions both hold. No row or column is empty.
struct CrossTable {
  // Row by row.
  Ints counts;
  Ints row_totals, column_totals;
  int total = 0;
};

CrossTable cross_table(const Partition& rows, const Partition& columns);

struct Agreement {
  // Over pairs of samples, so no clusters are matched. ARI is missing for two partitions of one cluster.
  double jaccard = kMissing, ari = kMissing;
  // 2 I / (H₁ + H₂), and 1 when both entropies vanish.
  double nmi = kMissing;
};

Agreement agreement(const CrossTable& table);

}  // namespace cohortree
