// Each sample carries its summed distance to its cluster from split to split, so moving a sample costs one
// pass over the cluster and the whole tree about n² steps. Where those running sums are too close to call,
// the contenders are summed afresh in sample order, so that ties fall as they do in R.

#include "core/tree/diana.hpp"

#include <tuple>

#include "core/base/errors.hpp"
#include "core/base/progress.hpp"

namespace cohortree {
namespace {

// Summing more contenders afresh would make data full of ties cubic.
constexpr int kMostContenders = 32;

// The samples at positions [begin, end) of the order, ascending.
struct Cluster {
  int begin, end;
  // The largest of their sums when these were last computed afresh, which bounds the rounding in them.
  double magnitude;
  // Once split: where the second part begins, and the indices of the parts that are split in turn.
  int middle = 0;
  int parts[2] = {-1, -1};
};

class Divider {
 public:
  explicit Divider(const Distances& distances)
      : distances_(distances),
        order_(sequence(distances.samples())),
        to_cluster_(order_.size()),
        to_splinter_(order_.size()),
        gain_(order_.size()),
        moved_(order_.size()) {}

  const Ints& order() const { return order_; }

  // Reorders the cluster into its two parts, the one with the earliest sample first.
  void split(Cluster& cluster) {
    members_ = std::span(order_).subspan(cluster.begin, cluster.end - cluster.begin);
    double largest = 0;
    for (const int i : members_) largest = std::max(largest, to_cluster_[i]);
    if (largest < cluster.magnitude / 1024) cluster.magnitude = sum_afresh();
    rounding_ = 1e-12 * cluster.magnitude;

    for (const int i : members_) to_splinter_[i] = moved_[i] = 0;
    splinter_size_ = 0;
    for (int next = most_remote(); next >= 0; next = next_to_move()) move(next);

    for (const int i : members_)
      to_cluster_[i] = moved_[i] ? to_splinter_[i] : to_cluster_[i] - to_splinter_[i];
    const char first = moved_[members_[0]];
    const auto second = std::ranges::stable_partition(members_, [&](int i) { return moved_[i] == first; });
    cluster.middle = cluster.end - length(second);
  }

 private:
  double sum_afresh() {
    for (const int i : members_) to_cluster_[i] = 0;
    double largest = 0;
    for (int a = 0; a < length(members_); ++a) largest = std::max(largest, finish_sum(a));
    return largest;
  }

  // Adds the distances between the member at `place` and the later ones to the sums of both.
  [[gnu::noinline]] double finish_sum(int place) {
    const double* row = distances_.after(members_[place]);
    double sum = to_cluster_[members_[place]];
    for (const int j : members_.subspan(place + 1)) {
      sum += row[j];
      to_cluster_[j] += row[j];
    }
    require(std::isfinite(sum), "DIANA needs a finite distance between every two samples.");
    return to_cluster_[members_[place]] = sum;
  }

  [[gnu::noinline]] void move(int sample) {
    moved_[sample] = 1;
    ++splinter_size_;
    int a = 0;
    for (; members_[a] < sample; ++a) to_splinter_[members_[a]] += distances_.after(members_[a])[sample];
    const double* row = distances_.after(sample);
    for (const int j : members_.subspan(a + 1)) to_splinter_[j] += row[j];
  }

  int most_remote() {
    return best_by([](double to_rest, double) { return to_rest; }, rounding_).first;
  }

  // −1 when no sample is nearer, on average, to the splinter group than to the rest.
  int next_to_move() {
    const int others = length(members_) - splinter_size_ - 1, splinter = splinter_size_;
    if (others == 0) return -1;
    const auto [sample, gain] =
        best_by([=](double to_rest, double to_splinter) { return to_rest / others - to_splinter / splinter; },
                rounding_ / others + rounding_ / splinter);
    return gain > 0 ? sample : -1;
  }

  // The first unmoved sample with the largest gain, and that gain.
  template <class Gain>
  [[gnu::noinline]] std::pair<int, double> best_by(Gain gain_of, double rounding) {
    std::pair best(-1, -kInfinity);
    double runner_up = -kInfinity;
    for (const int i : members_) {
      gain_[i] = moved_[i] ? -kInfinity : gain_of(to_cluster_[i] - to_splinter_[i], to_splinter_[i]);
      if (gain_[i] <= runner_up) continue;
      runner_up = std::min(gain_[i], best.second);
      if (gain_[i] > best.second) best = {i, gain_[i]};
    }
    const double bar = best.second - rounding;
    if (runner_up < bar && std::abs(best.second) > rounding) return best;
    const auto contends = [&](int i) { return gain_[i] >= bar; };
    if (std::ranges::count_if(members_, contends) > kMostContenders) return best;
    best.second = -kInfinity;
    for (const int i : members_) {
      if (!contends(i)) continue;
      double sums[2] = {};
      for (const int j : members_) sums[moved_[j] ? 1 : 0] += distances_(i, j);
      if (const double gain = gain_of(sums[0], sums[1]); gain > best.second) best = {i, gain};
    }
    return best;
  }

  const Distances& distances_;
  Ints order_;
  Doubles to_cluster_, to_splinter_, gain_;
  std::vector<char> moved_;
  std::span<int> members_;
  int splinter_size_ = 0;
  double rounding_ = 0;
};

[[gnu::noinline]] double farthest(const double* row, std::span<const int> samples) {
  double largest = 0;
  for (const int sample : samples) largest = std::max(largest, row[sample]);
  return largest;
}

// The diameter of the cluster that was split between each position of the order and the one before.
// From the leaves up, each pair of samples is read once.
Doubles split_heights(const Distances& distances, const Ints& order, const std::vector<Cluster>& clusters) {
  Doubles heights(order.size());
  Ints sorted = order;
  for (int c = length(clusters) - 1; c >= 0; --c) {
    const Cluster& cluster = clusters[c];
    double diameter = 0;
    for (const int part : cluster.parts)
      if (part >= 0) diameter = std::max(diameter, heights[clusters[part].middle]);
    int *const begin = sorted.data() + cluster.begin, *const middle = sorted.data() + cluster.middle,
               *const end = sorted.data() + cluster.end;
    // Walking both sorted parts together reads each sample's row forwards only.
    for (int *a = begin, *b = middle; a < middle && b < end;) {
      const bool from_first = *a < *b;
      const double* row = distances.after(from_first ? *a++ : *b++);
      diameter = std::max(diameter, farthest(row, from_first ? std::span(b, end) : std::span(a, middle)));
    }
    std::inplace_merge(begin, middle, end);
    heights[cluster.middle] = diameter;
  }
  return heights;
}

// Joins neighbouring runs of the order from the lowest split up; of equal ones the rightmost first, as in R.
Tree tree_from_splits(const Ints& order, const Doubles& heights) {
  const int n = length(order);
  Ints splits = sequence(n);
  splits.erase(splits.begin());
  std::ranges::sort(splits, [&](int a, int b) { return std::tie(heights[a], b) < std::tie(heights[b], a); });
  // Both are kept up to date at the two ends of each run.
  Ints node = order, other_end = sequence(n), left, right;
  for (const int split : splits) {
    const int first = other_end[split - 1], last = other_end[split];
    left.push_back(node[split - 1]);
    right.push_back(node[split]);
    node[first] = node[last] = n + length(left) - 1;
    other_end[first] = last;
    other_end[last] = first;
  }
  return make_tree(std::move(left), std::move(right), pick(heights, splits));
}

}  // namespace

Tree diana(const Distances& distances) {
  const int n = distances.samples();
  Divider divider(distances);
  std::vector<Cluster> clusters;
  if (n > 1) clusters.push_back({0, n, kInfinity});
  Progress progress(n - 1);
  for (int c = 0; c < length(clusters); ++c) {
    divider.split(clusters[c]);
    const int bounds[] = {clusters[c].begin, clusters[c].middle, clusters[c].end};
    for (const int side : {0, 1}) {
      if (bounds[side + 1] - bounds[side] < 2) continue;
      clusters[c].parts[side] = length(clusters);
      clusters.push_back({bounds[side], bounds[side + 1], clusters[c].magnitude});
    }
    progress.advance();
  }
  return tree_from_splits(divider.order(), split_heights(distances, divider.order(), clusters));
}

}  // namespace cohortree
