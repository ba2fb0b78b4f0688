#include "core/cluster/kmeans.hpp"

#include "core/base/simd.hpp"
#include "core/cluster/labels.hpp"
#include "core/linalg/centring.hpp"

namespace cohortree {
namespace {

// The partition by nearest seed, as seeds are added.
class Seeding {
 public:
  explicit Seeding(const Centres& centres)
      : centres_(centres),
        n_(centres.samples()),
        labels_(padded_count(n_)),
        nearest_(labels_.size()),
        latest_(labels_.size()),
        running_(labels_.size() / kSampleBlock) {}

  const Ints& labels() const { return labels_; }

  // Label 0 begins anew.
  void add(int seed, int label) {
    if (label == 0) {
      std::fill(nearest_.begin(), nearest_.begin() + n_, kInfinity);
      std::ranges::fill(labels_, 0);
    }
    centres_.distances_from(seed, latest_.data());
    double total = 0;
    for (int block = 0; block < length(running_); ++block) {
      Lanes sum = {};
      for (int i = block * kSampleBlock; i < (block + 1) * kSampleBlock; i += 4) sum += take_nearer(i, label);
      running_[block] = total += sum_lanes(sum);
    }
    labels_[seed] = label;
  }

  // A sample with probability proportional to its squared distance from the seeds, or −1 if all lie on them.
  int draw(Random& random) const {
    if (!(running_.back() > 0)) return -1;
    double target = random.uniform() * running_.back();
    const int block = std::ranges::lower_bound(running_, std::max(target, 0x1p-1074)) - running_.begin();
    if (block > 0) target -= running_[block - 1];
    int drawn = -1;
    for (int i = block * kSampleBlock; i < (block + 1) * kSampleBlock && target >= 0; ++i) {
      if (nearest_[i] > 0) drawn = i;
      target -= nearest_[i];
    }
    return drawn;
  }

 private:
  // Gives `label` to those of four samples that the latest seed is nearer to. Returns their distances, in
  // pairs.
  Lanes take_nearer(int first, int label) {
    Lanes sum = {};
    IntLanes nearer[2], labels;
    for (int v = 0; v < 2; ++v) {
      const Lanes before = load_lanes(&nearest_[first + 2 * v]), latest = load_lanes(&latest_[first + 2 * v]);
      nearer[v] = (IntLanes)(latest < before);
      store_lanes(&nearest_[first + 2 * v], min_lanes(before, latest));
      sum += min_lanes(before, latest);
    }
    const IntLanes taken = __builtin_shufflevector(nearer[0], nearer[1], 0, 2, 4, 6);
    std::memcpy(&labels, &labels_[first], sizeof labels);
    labels = (taken & label) | (~taken & labels);
    std::memcpy(&labels_[first], &labels, sizeof labels);
    return sum;
  }

  const Centres& centres_;
  int n_;
  Ints labels_;
  // The padding of nearest_ stays 0, so it is never drawn.
  Doubles nearest_, latest_;
  // The sum of nearest_ up to the end of each block.
  Doubles running_;
};

}  // namespace

Kmeans::Kmeans(const Matrix& points) : samples_(points.rows()) {
  require_complete(points);
  const bool wide = points.cols() > 16 && 12 * points.cols() > samples_;
  const bool products_fit = samples_ <= std::max(4000, 2 * points.cols());
  if (wide && products_fit)
    products_ = centred_gram(points);
  else
    coordinates_ = Coordinates(points);
}

Lloyd Kmeans::make_lloyd(int k, bool polish) const {
  require_cluster_count(k, samples_);
  return {products_.size() > 0 ? kernel_centres(products_, k) : coordinate_centres(coordinates_, k), k,
          polish};
}

KmeansFit Kmeans::fit(int k, const KmeansOptions& options, Random& random) const {
  require(options.starts >= 1 && options.max_iterations >= 1, "K-means needs a start and an iteration.");
  Lloyd lloyd = make_lloyd(k, true);
  Seeding seeding(lloyd.centres());
  KmeansFit best;
  for (int start = 0; start < options.starts; ++start) {
    for (int c = 0; c < k; ++c) {
      const int seed = c == 0 ? random.below(samples_) : seeding.draw(random);
      if (seed < 0) return {};
      seeding.add(seed, c);
    }
    lloyd.start(seeding.labels());
    lloyd.run_and_keep(options.max_iterations, best);
  }
  return best;
}

KmeansFit Kmeans::fit_from(const Ints& seeds, int max_iterations) const {
  Lloyd lloyd = make_lloyd(length(seeds), false);
  Seeding seeding(lloyd.centres());
  for (int c = 0; c < length(seeds); ++c) seeding.add(seeds[c], c);
  lloyd.start(seeding.labels());
  KmeansFit fit;
  lloyd.run_and_keep(max_iterations, fit);
  return fit;
}

}  // namespace cohortree
