#pragma once

#include <cstdint>

#include "core/cluster/centres.hpp"

namespace cohortree {

struct KmeansFit {
  // 0 … k − 1 by first appearance. Empty if there are fewer than k distinct samples.
  Ints labels;
  // Within clusters.
  double sum_of_squares = kMissing;
  bool converged = false;
};

// Improves one partition after another by reassigning samples. No cluster is ever left empty.
class Lloyd {
 public:
  // With `polish`, each run goes on to move single samples for as long as that lowers the sum of squares,
  // the shift of both means included (Hartigan's rule).
  Lloyd(std::unique_ptr<Centres> centres, int k, bool polish);

  const Centres& centres() const { return *centres_; }

  // `labels` must use each of 0 … k − 1.
  void start(const Ints& labels);

  // Moves all samples to their nearest centre until none moves, and replaces `best` if the result is better.
  // Stops early at a partition from which an earlier run converged, since it could only end in the same
  // place.
  void run_and_keep(int max_iterations, KmeansFit& best);

  // Where the partition stands, with no sample moved.
  KmeansFit result();

 private:
  // Each of these three says whether any sample moved.
  bool reassign();
  bool transfer(int sample);
  bool transfer_borderline();

  // False on reaching a known partition.
  bool repeat(bool (Lloyd::*step)(), int most);
  void find_borderline();
  void record(const Move& move);
  std::uint64_t fingerprint() const;
  std::uint64_t& memory_of(std::uint64_t fingerprint) { return settled_[fingerprint % kRemembered]; }

  static constexpr int kRemembered = 4096;

  std::unique_ptr<Centres> centres_;
  bool polish_;
  int n_;
  Ints labels_, nearest_, sizes_;
  std::vector<Move> moves_;
  bool converged_ = false;
  // Working space for polishing.
  Matrix distances_;
  Doubles per_cluster_;
  Ints borderline_;
  // A random key for each sample, and their exclusive or in each cluster.
  std::vector<std::uint64_t> keys_, cluster_keys_;
  // The fingerprints of the partitions in this run, and of the latest that led to convergence.
  std::vector<std::uint64_t> path_, settled_;
};

}  // namespace cohortree
