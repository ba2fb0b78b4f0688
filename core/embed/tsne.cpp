// Van der Maaten (2014), with the schedule of R's Rtsne.

#include "core/embed/tsne.hpp"

#include "core/base/errors.hpp"
#include "core/base/parallel.hpp"
#include "core/base/progress.hpp"
#include "core/embed/bandwidth.hpp"
#include "core/embed/neighbours.hpp"
#include "core/embed/repulsion.hpp"
#include "core/linalg/centring.hpp"

namespace cohortree {
namespace {

constexpr int kEarlyIterations = 250;
constexpr double kExaggeration = 12;

// Turns one sample's ascending distances into Gaussian probabilities with that perplexity.
void to_probabilities(std::span<double> distances, double perplexity) {
  const double nearest = square(distances.front()), range = square(distances.back()) - nearest;
  for (double& distance : distances) distance = range > 0 ? (square(distance) - nearest) / range : 0;
  const double rate = find_rate(5, [&](double trial) {
    double sum = 0, first = 0, second = 0;
    for (const double distance : distances) {
      const double exponent = trial * distance, weight = std::exp(-exponent);
      sum += weight;
      first += weight * exponent;
      second += weight * square(exponent);
    }
    return Slope{std::log(sum / perplexity) + first / sum, square(first / sum) - second / sum};
  });
  double sum = 0;
  for (double& distance : distances) sum += distance = std::exp(-rate * distance);
  for (double& distance : distances) distance /= sum;
}

// Each pair once, with the probability of each of its two orders.
Sparse pair_probabilities(const Matrix& points, double perplexity) {
  const int n = points.rows(), count = static_cast<int>(3 * perplexity);
  Sparse neighbours = nearest_neighbours(points, count);
  parallel_ranges(n, 256, [&](int begin, int end) {
    for (int i = begin; i < end; ++i)
      to_probabilities(std::span(neighbours.values).subspan(i * count, count), perplexity);
  });
  const Sparse all = symmetrised(neighbours, [=](double a, double b) { return (a + b) / (2 * n); });
  return filtered(all, [](int row, int column, double value) { return column > row && value > 0; });
}

// Two pairs at a time, so that one division serves both.
[[gnu::noinline]] void find_attraction(const Sparse& pairs, const std::vector<Lanes>& points,
                                       std::vector<Lanes>& forces) {
  std::ranges::fill(forces, Lanes{});
  const Lanes* const at = points.data();
  Lanes* const force = forces.data();
  const int* const columns = pairs.columns.data();
  const double* const values = pairs.values.data();
  for (int i = 0; i < pairs.size(); ++i) {
    const Lanes own = at[i];
    Lanes total = {};
    const auto pull = [&](int a, int b, Lanes probabilities) {
      const Lanes from_a = own - at[a], from_b = own - at[b], squares_a = from_a * from_a,
                  squares_b = from_b * from_b;
      const Lanes strength =
          probabilities / (1 + Lanes{squares_a[0], squares_b[0]} + Lanes{squares_a[1], squares_b[1]});
      force[a] -= strength[0] * from_a;
      force[b] -= strength[1] * from_b;
      total += strength[0] * from_a + strength[1] * from_b;
    };
    int pair = pairs.start[i];
    const int end = pairs.start[i + 1];
    for (; pair + 1 < end; pair += 2) pull(columns[pair], columns[pair + 1], load_lanes(values + pair));
    if (pair < end) pull(columns[pair], i, Lanes{values[pair], 0});
    force[i] += total;
  }
}

double divergence(const Sparse& pairs, const std::vector<Lanes>& points, double total_similarity) {
  double sum = 0;
  for (int i = 0; i < pairs.size(); ++i)
    for (const int pair : pairs.entries(i)) {
      const Lanes offset = points[i] - points[pairs.columns[pair]];
      sum += 2 * pairs.values[pair] *
             std::log(pairs.values[pair] * (1 + sum_lanes(offset * offset)) * total_similarity);
    }
  return sum;
}

void require_feasible(const Matrix& points, const TsneOptions& options) {
  require_complete(points);
  require(options.perplexity >= 1, "The perplexity of t-SNE must be at least 1.");
  require(options.theta >= 0 && options.theta <= 1 && options.iterations >= 0 && options.learning_rate > 0,
          "t-SNE needs an angle between 0 and 1, a learning rate above zero and a count of iterations.");
  if (3 * options.perplexity < points.rows() - 1) return;
  const int highest = (points.rows() - 2) / 3;
  require(highest >= 1, "t-SNE needs at least five samples.");
  throw std::invalid_argument("The perplexity is too high for t-SNE of " + std::to_string(points.rows()) +
                              " samples. Lower it to " + std::to_string(highest) + " or less.");
}

}  // namespace

TsneFit tsne_from(const Matrix& points, Matrix layout, const TsneOptions& options) {
  require_feasible(points, options);
  const int n = points.rows();
  require(layout.rows() == n && layout.cols() == 2, "t-SNE starts from two coordinates for each sample.");
  Progress progress(options.iterations);
  const Sparse pairs = pair_probabilities(points, options.perplexity);
  Repulsion repulsion(n, options.theta);
  std::vector<Lanes> at(n), pulls(n), pushes(n), velocities(n), gains(n, both_lanes(1));
  for (int i = 0; i < n; ++i) at[i] = load_lanes(&layout(i, 0));
  for (int iteration = 0; iteration < options.iterations; ++iteration) {
    const bool early = iteration < kEarlyIterations;
    const double exaggeration = early ? kExaggeration : 1, momentum = early ? 0.5 : 0.8;
    // Any longer step overshoots the attraction, and throws a small cohort into chaos (Belkina et al. 2019).
    const double rate = std::min(options.learning_rate, n / exaggeration);
    find_attraction(pairs, at, pulls);
    const double share = 1 / repulsion.find(at, pushes);
    Lanes sum = {};
    for (int i = 0; i < n; ++i) {
      const Lanes gradient = exaggeration * pulls[i] - share * pushes[i];
      // A coordinate speeds up for as long as it keeps going downhill.
      gains[i] = max_lanes(gradient * velocities[i] > 0 ? 0.8 * gains[i] : gains[i] + 0.2, both_lanes(0.01));
      velocities[i] = momentum * velocities[i] - rate * gains[i] * gradient;
      sum += at[i] += velocities[i];
    }
    // The early steps can shrink the layout so far that any drift would round its points together.
    for (Lanes& point : at) point -= sum / static_cast<double>(n);
    progress.advance();
  }
  for (int i = 0; i < n; ++i) store_lanes(&layout(i, 0), at[i]);
  return {std::move(layout), divergence(pairs, at, repulsion.find(at, pushes))};
}

TsneFit tsne(const Matrix& points, const TsneOptions& options, Random& random) {
  Matrix start(points.rows(), 2);
  for (int i = 0; i < start.size(); ++i) start.data()[i] = 1e-4 * random.normal();
  return tsne_from(points, std::move(start), options);
}

}  // namespace cohortree
