#include "core/evaluate/index_parts.hpp"

#include "core/linalg/centring.hpp"
#include "core/linalg/cholesky.hpp"
#include "core/linalg/gram.hpp"

namespace cohortree {
namespace {

// A feature with less than this share of its scatter left by the earlier ones depends on them.
constexpr double kSingularShare = 1e-10;

Matrix cluster_centres(const Matrix& features, const Partition& labels) {
  const Ints sizes = cluster_sizes(labels);
  Matrix centres = Matrix::Zero(length(sizes), features.cols());
  for (int i = 0; i < features.rows(); ++i) centres.row(labels[i]) += features.row(i);
  for (int c = 0; c < length(sizes); ++c) centres.row(c) /= sizes[c];
  return centres;
}

Matrix row_distances(const Matrix& a, const Matrix& b) {
  Matrix distances(a.rows(), b.rows());
  for (int i = 0; i < a.rows(); ++i)
    for (int j = 0; j < b.rows(); ++j) distances(i, j) = (a.row(i) - b.row(j)).norm();
  return distances;
}

// Leaves the Cholesky factor in `scatter`.
double log_determinant(Matrix& scatter) {
  const Vector diagonal = scatter.diagonal();
  if (!factor_cholesky(scatter)) return kMissing;
  const Vector pivots = scatter.diagonal().cwiseAbs2();
  return (pivots.array() > kSingularShare * diagonal.array()).all() ? pivots.array().log().sum() : kMissing;
}

}  // namespace

PairParts pair_parts(const Distances& distances, const Partition& labels) {
  const Ints sizes = cluster_sizes(labels), members = members_of(labels);
  const int k = length(sizes), n = length(members);
  Matrix nearest = Matrix::Constant(k, k, kInfinity), farthest = Matrix::Zero(k, k),
         sums = Matrix::Zero(k, k);
  for (int a = 0; a < n; ++a) {
    const int row = labels[members[a]];
    const double* later = distances.after(members[a]);
    for (int b = a + 1; b < n; ++b) {
      const int column = labels[members[b]];
      const double distance = later[members[b]];
      nearest(row, column) = std::min(nearest(row, column), distance);
      farthest(row, column) = std::max(farthest(row, column), distance);
      sums(row, column) += distance;
    }
  }
  PairParts parts{nearest.cwiseMin(nearest.transpose()), farthest.cwiseMax(farthest.transpose()),
                  sums + sums.transpose()};
  parts.sums.diagonal() = sums.diagonal();
  for (const int size : sizes) parts.within_pairs += size * (size - 1.0) / 2;
  parts.between_pairs = n * (n - 1.0) / 2 - parts.within_pairs;
  parts.within_sum = sums.trace();
  parts.between_sum = sums.sum() - parts.within_sum;
  return parts;
}

std::vector<RankedPair> rank_pairs(const Distances& distances) {
  std::vector<RankedPair> pairs;
  pairs.reserve(distances.values().size());
  const auto n = static_cast<std::uint32_t>(distances.samples());
  for (std::uint32_t i = 0; i < n; ++i)
    for (std::uint32_t j = i + 1; j < n; ++j) pairs.push_back({i, j, 0});
  const auto distance = [&](RankedPair pair) { return distances.after(pair.first)[pair.second]; };
  std::ranges::sort(pairs, {}, distance);
  for (int p = 1; p < length(pairs); ++p)
    pairs[p].tied = distance(pairs[p]) == distance(pairs[p - 1]) ? 1 : 0;
  return pairs;
}

RankParts rank_parts(const std::vector<RankedPair>& ranked, const Distances& distances,
                     const Partition& labels, const PairParts& pairs) {
  RankParts parts;
  // Pairs within and between clusters: all so far, and those strictly nearer than the present one.
  double within = 0, between = 0, nearer_within = 0, nearer_between = 0;
  for (const RankedPair pair : ranked) {
    if (pair.tied == 0) {
      nearer_within = within;
      nearer_between = between;
    }
    const int first = labels[pair.first], second = labels[pair.second];
    if (first == kAbsent || second == kAbsent) continue;
    const double distance = distances.after(pair.first)[pair.second];
    if (within + between < pairs.within_pairs) parts.smallest_sum += distance;
    if (within + between >= pairs.between_pairs) parts.largest_sum += distance;
    if (first == second) {
      parts.discordant += nearer_between;
      ++within;
    } else {
      parts.concordant += nearer_within;
      ++between;
    }
  }
  return parts;
}

CentreParts centre_parts(const Matrix& features, const Partition& labels) {
  const Matrix points = centred(features), centres = cluster_centres(points, labels);
  const Ints sizes = cluster_sizes(labels);
  const int k = length(sizes);
  CentreParts parts{row_distances(points, centres), row_distances(centres, centres), Vector::Zero(k),
                    Vector(k), Vector(k)};
  Matrix squares = Matrix::Zero(k, points.cols());
  Vector between = Vector::Zero(points.cols()), total = between;
  for (int i = 0; i < points.rows(); ++i) {
    squares.row(labels[i]) += (points.row(i) - centres.row(labels[i])).cwiseAbs2();
    total += points.row(i).cwiseAbs2();
    parts.radii[labels[i]] += parts.to_centres(i, labels[i]);
    parts.total_radius += points.row(i).norm();
  }
  for (int c = 0; c < k; ++c) {
    parts.squares[c] = squares.row(c).sum();
    parts.variance_norms[c] = squares.row(c).norm() / sizes[c];
    between += sizes[c] * centres.row(c).cwiseAbs2();
  }
  parts.total_variance_norm = total.norm() / points.rows();
  parts.between_squares = between.sum();
  const auto varying = static_cast<double>((total.array() > 0).count());
  for (int j = 0; j < points.cols(); ++j)
    if (total[j] > 0) parts.explained_share += between[j] / total[j] / varying;
  return parts;
}

ScatterParts scatter_parts(const Matrix& features, const Partition& labels) {
  const std::vector<Ints> clusters = clusters_of(labels);
  const int p = features.cols();
  if (p > features.rows() - length(clusters)) return {};
  ScatterParts parts{.cluster_log_dets = 0};
  Matrix within = Matrix::Zero(p, p);
  for (const Ints& members : clusters) {
    Matrix scatter = scatter_matrix(features, members);
    const int size = length(members);
    within += scatter;
    parts.cluster_log_dets += size > p ? size * (log_determinant(scatter) - p * std::log(size)) : kMissing;
  }
  Matrix total = scatter_matrix(features, sequence(features.rows()));
  parts.log_det_total = log_determinant(total);
  parts.log_det_within = log_determinant(within);
  if (is_missing(parts.log_det_within)) return parts;
  Matrix whitening(p, p);
  invert_lower(within, whitening);
  const Matrix centres = row_products(cluster_centres(centred(features), labels), whitening);
  parts.trace = 0;
  for (int c = 0; c < length(clusters); ++c)
    parts.trace += length(clusters[c]) * centres.row(c).squaredNorm();
  return parts;
}

}  // namespace cohortree
