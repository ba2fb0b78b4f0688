#include "core/cluster/lloyd.hpp"

#include "core/base/random.hpp"
#include "core/base/simd.hpp"
#include "core/cluster/labels.hpp"

namespace cohortree {
namespace {

constexpr int kWord = 32;

// Bit i is set where a[i] and b[i] differ, for kWord entries.
unsigned differences(const int* a, const int* b) {
  IntLanes bits = {};
  for (int i = kWord - 4; i >= 0; i -= 4) {
    IntLanes x, y;
    std::memcpy(&x, a + i, sizeof x);
    std::memcpy(&y, b + i, sizeof y);
    // A true comparison is −1. Each lane collects its own eight bits, four apart.
    bits = (bits << 4) - (x != y);
  }
  return bits[0] | bits[1] << 1 | bits[2] << 2 | static_cast<unsigned>(bits[3]) << 3;
}

}  // namespace

Lloyd::Lloyd(std::unique_ptr<Centres> centres, int k, bool polish)
    : centres_(std::move(centres)),
      polish_(polish),
      n_(centres_->samples()),
      labels_(n_ + kWord),
      nearest_(n_ + kWord),
      sizes_(k),
      moves_(n_),
      distances_(Matrix::Zero(k + 1, padded_count(n_))),
      per_cluster_(k),
      keys_(n_),
      cluster_keys_(k),
      settled_(kRemembered) {
  Random random(1);
  for (std::uint64_t& key : keys_) key = random.bits();
}

void Lloyd::start(const Ints& labels) {
  std::ranges::fill(sizes_, 0);
  std::ranges::fill(cluster_keys_, 0);
  std::copy_n(labels.begin(), n_, labels_.begin());
  for (int i = 0; i < n_; ++i) {
    ++sizes_[labels[i]];
    cluster_keys_[labels[i]] ^= keys_[i];
  }
  centres_->assign(labels_);
}

// The same for any numbering of the clusters, and never 0.
std::uint64_t Lloyd::fingerprint() const {
  std::uint64_t sum = 0;
  for (const std::uint64_t key : cluster_keys_) sum += key * std::rotl(key, 29);
  return std::rotl(sum, 32) | std::uint64_t{1} << 63;
}

void Lloyd::record(const Move& move) {
  labels_[move.sample] = move.to;
  --sizes_[move.from];
  ++sizes_[move.to];
  cluster_keys_[move.from] ^= keys_[move.sample];
  cluster_keys_[move.to] ^= keys_[move.sample];
}

bool Lloyd::reassign() {
  centres_->find_nearest(sizes_, nearest_.data());
  std::fill(nearest_.begin() + n_, nearest_.end(), 0);
  int count = 0;
  for (int first = 0; first < n_; first += kWord)
    for (unsigned bits = differences(&labels_[first], &nearest_[first]); bits != 0; bits &= bits - 1) {
      const int i = first + std::countr_zero(bits);
      if (sizes_[labels_[i]] > 1) record(moves_[count++] = {i, labels_[i], nearest_[i]});
    }
  centres_->apply(std::span(moves_).first(count));
  return count > 0;
}

bool Lloyd::repeat(bool (Lloyd::*step)(), int most) {
  converged_ = false;
  for (int count = 0; count < most && !converged_; ++count) {
    // One partition leads to different places under the two kinds of step.
    path_.push_back(fingerprint() ^ (step == &Lloyd::reassign ? 0 : 1));
    if (memory_of(path_.back()) == path_.back()) return false;
    converged_ = !(this->*step)();
  }
  return true;
}

void Lloyd::run_and_keep(int max_iterations, KmeansFit& best) {
  path_.clear();
  const bool is_new = repeat(&Lloyd::reassign, max_iterations) &&
                      (!polish_ || repeat(&Lloyd::transfer_borderline, max_iterations));
  if (converged_ || !is_new)
    for (const std::uint64_t passed : path_) memory_of(passed) = passed;
  if (is_new && !(centres_->sum_of_squares(labels_, sizes_) >= best.sum_of_squares)) best = result();
}

// A sample adds n / (n + 1) times its squared distance to the cluster that it joins, and takes n / (n − 1)
// times that from the one that it leaves.
void Lloyd::find_borderline() {
  const int k = length(sizes_), n = n_;
  centres_->distances_from_centres(sizes_, distances_);
  // The cube takes in those that a few moves by others would tip.
  for (int c = 0; c < k; ++c) per_cluster_[c] = sizes_[c] / std::max(1.0, sizes_[c] - 1.0);
  for (double& factor : per_cluster_) factor *= square(factor);
  const int width = distances_.cols(), *const labels = labels_.data();
  double *const distances = distances_.data(), *const margins = distances + k * width;
  const double* const factors = per_cluster_.data();
  for (int i = 0; i < n; ++i)
    margins[i] = factors[labels[i]] * std::exchange(distances[labels[i] * width + i], kInfinity);
  for (int c = 0; c < k; ++c) per_cluster_[c] = sizes_[c] / (sizes_[c] + 1.0);
  borderline_.resize(width);
  int *const listed = borderline_.data(), count = 0;
  for (int i = 0; i < n; i += kSampleBlock) {
    Lanes least[kSampleBlock / 2];
    std::ranges::fill(least, both_lanes(kInfinity));
    for (int c = 0; c < k; ++c)
      for (int v = 0; v < kSampleBlock / 2; ++v)
        least[v] = min_lanes(least[v], factors[c] * load_lanes(distances + c * width + i + 2 * v));
    for (int v = 0; v < kSampleBlock / 2; ++v) {
      const auto near = (IntLanes)(least[v] < load_lanes(margins + i + 2 * v));
      for (int lane = 0; lane < 2; ++lane) {
        listed[count] = i + 2 * v + lane;
        count -= near[2 * lane];
      }
    }
  }
  borderline_.resize(count);
}

bool Lloyd::transfer(int sample) {
  Move move{sample, labels_[sample], labels_[sample]};
  if (sizes_[move.from] == 1) return false;
  centres_->distances_to_centres(sample, sizes_, per_cluster_.data());
  // The margin keeps rounding from moving a sample back and forth.
  double least = (1 - 1e-12) * per_cluster_[move.from] * sizes_[move.from] / (sizes_[move.from] - 1);
  for (int c = 0; c < length(sizes_); ++c) {
    if (c == move.from || per_cluster_[c] * sizes_[c] >= least * (sizes_[c] + 1)) continue;
    least = per_cluster_[c] * sizes_[c] / (sizes_[c] + 1);
    move.to = c;
  }
  if (move.to == move.from) return false;
  record(move);
  centres_->apply({&move, 1});
  return true;
}

bool Lloyd::transfer_borderline() {
  constexpr int kRounds = 3;
  find_borderline();
  for (int round = 0; round < kRounds; ++round) {
    bool moved = false;
    for (const int sample : borderline_) moved |= transfer(sample);
    if (!moved) return round > 0;
  }
  return true;
}

KmeansFit Lloyd::result() {
  return {number_by_appearance({labels_.begin(), labels_.begin() + n_}),
          centres_->sum_of_squares(labels_, sizes_), converged_};
}

}  // namespace cohortree
