// The criterion is not reducible, so each cluster keeps its cheapest later partner, as in Müllner's generic
// algorithm. Costs are first entered without the determinant, which makes them lower bounds that need only
// sizes, means and traces. A determinant is worked out only for a pair that comes up as the cheapest of all.

#include "core/cluster/gaussian_tree.hpp"

#include <bit>
#include <numbers>

#include "core/distance/condensed.hpp"
#include "core/linalg/cholesky.hpp"

namespace cohortree {
namespace {

// Under ln x by at most 3e-6, for a normal x > 0: the series of 2 atanh, whose terms are all positive, cut
// short.
double log_from_below(double x) {
  const auto bits = std::bit_cast<std::int64_t>(x);
  const int exponent = static_cast<int>(bits >> 52) - 1023;
  const auto mantissa = std::bit_cast<double>(bits - (std::int64_t{exponent} << 52));
  const double z = (mantissa - 1) / (mantissa + 1), z2 = z * z;
  return exponent * std::numbers::ln2 - 1e-12 +
         z * (2 + z2 * (2.0 / 3 + z2 * (2.0 / 5 + z2 * (2.0 / 7 + z2 * (2.0 / 9)))));
}

class GaussianClusters {
 public:
  explicit GaussianClusters(const Matrix& points)
      : points_(points),
        p_(points.cols()),
        alpha_(std::max(points.squaredNorm() / points.size(), std::numeric_limits<double>::epsilon())),
        means_(points),
        clusters_(points.rows(), {.term = std::log(alpha_)}),
        active_(sequence(points.rows())),
        next_member_(points.rows(), -1),
        costs_(points.rows()) {
    for (const int a : active_) enter_costs(a);
  }

  [[gnu::noinline]] Join next_join() {
    while (true) {
      const int a = std::ranges::min(active_, {}, [&](int c) { return clusters_[c].cost; }),
                b = clusters_[a].partner;
      if (clusters_[b].size > 0 && costs_.after(a)[b] == clusters_[a].cost) {
        const double term = merged_term(a, b), cost = term - (clusters_[a].term + clusters_[b].term);
        if (cost <= clusters_[a].cost) {
          merge(a, b, term);
          return {a, b, cost};
        }
        costs_.after(a)[b] = cost;
      }
      find_partner(a);
    }
  }

 private:
  // Known by its first member. A size of 0 marks one that was merged away.
  struct Cluster {
    double size = 1, trace = 0, term = 0;
    // No later cluster costs less to join.
    double cost = kInfinity;
    int partner = -1;
  };

  double merged_trace(int a, int b) const {
    const Cluster &x = clusters_[a], &y = clusters_[b];
    return x.trace + y.trace +
           x.size * y.size / (x.size + y.size) * squared_distance(&means_(a, 0), &means_(b, 0), p_);
  }

  double least_cost(int a, int b) const {
    const double size = clusters_[a].size + clusters_[b].size;
    return size * log_from_below((merged_trace(a, b) + alpha_) / size) -
           (clusters_[a].term + clusters_[b].term);
  }

  double merged_term(int a, int b) const {
    const double size = clusters_[a].size + clusters_[b].size, trace = merged_trace(a, b);
    const double from_trace = (trace + alpha_) / size;
    // The determinant is at most the mean eigenvalue to the power p, which with many features vanishes.
    const bool counts = size > p_ && std::pow(trace / (size * p_), p_) > 1e-17 * from_trace;
    return size * std::log(from_trace + (counts ? merged_determinant(a, b) : 0));
  }

  double merged_determinant(int a, int b) const {
    const double size = clusters_[a].size + clusters_[b].size;
    const Matrix mean = (clusters_[a].size * means_.row(a) + clusters_[b].size * means_.row(b)) / size;
    Matrix scatter = Matrix::Zero(p_, p_), offset(1, p_);
    for (const int first : {a, b})
      for (int member = first; member >= 0; member = next_member_[member]) {
        offset = points_.row(member) - mean;
        for (int i = 0; i < p_; ++i) add_scaled(&scatter(i, 0), offset(0, i), offset.data(), i + 1);
      }
    if (!factor_cholesky(scatter)) return 0;
    double determinant = 1;
    for (int i = 0; i < p_; ++i) determinant *= square(scatter(i, i)) / size;
    return determinant;
  }

  void offer(int a, int b, double cost) {
    if (!(cost < clusters_[a].cost)) return;
    clusters_[a].cost = cost;
    clusters_[a].partner = b;
  }

  void find_partner(int a) {
    clusters_[a].cost = kInfinity;
    const double* costs = costs_.after(a);
    for (auto b = std::ranges::upper_bound(active_, a); b != active_.end(); ++b) offer(a, *b, costs[*b]);
  }

  [[gnu::noinline]] void enter_costs(int a) {
    for (int b = a + 1; b < length(active_); ++b) offer(a, b, costs_.after(a)[b] = least_cost(a, b));
  }

  void merge(int a, int b, double term) {
    Cluster &kept = clusters_[a], &gone = clusters_[b];
    kept.trace = merged_trace(a, b);
    kept.term = term;
    kept.size += gone.size;
    means_.row(a) += gone.size / kept.size * (means_.row(b) - means_.row(a));
    gone.size = 0;
    int last = a;
    while (next_member_[last] >= 0) last = next_member_[last];
    next_member_[last] = b;
    active_.erase(std::ranges::lower_bound(active_, b));
    kept.cost = kInfinity;
    for (const int other : active_) {
      if (other == a) continue;
      const int first = std::min(a, other), second = std::max(a, other);
      offer(first, second, costs_.after(first)[second] = least_cost(first, second));
    }
  }

  const Matrix& points_;
  int p_;
  double alpha_;
  Matrix means_;
  std::vector<Cluster> clusters_;
  Ints active_, next_member_;
  Distances costs_;
};

}  // namespace

Tree agglomerate_gaussians(const Matrix& points) {
  GaussianClusters clusters(points);
  std::vector<Join> joins(points.rows() - 1);
  for (Join& join : joins) join = clusters.next_join();
  return tree_from_joins(joins);
}

}  // namespace cohortree
