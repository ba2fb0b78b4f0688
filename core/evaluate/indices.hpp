#pragma once

// The internal indices of R's clusterCrit, under its names in lower case.

#include <string>

#include "core/base/matrix.hpp"
#include "core/distance/condensed.hpp"
#include "core/evaluate/index_parts.hpp"

namespace cohortree {

// Computes the named indices for any partition of one dataset, from any thread.
class InternalIndices {
 public:
  // `distances` are Euclidean, and must outlive it.
  InternalIndices(std::vector<std::string> names, const Distances& distances);

  bool needs_features() const;

  // `features` has a complete row for each member of `labels`, in order; with no columns, the indices that
  // need it are missing. So is any that is not finite, and all of them if there is one cluster.
  Doubles compute(const Partition& labels, const Matrix& features) const;

 private:
  std::vector<std::string> names_;
  const Distances& distances_;
  unsigned needs_ = 0;
  std::vector<RankedPair> ranked_;
};

}  // namespace cohortree
