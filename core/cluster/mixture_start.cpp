#include "core/cluster/mixture_start.hpp"

#include "core/base/random.hpp"
#include "core/cluster/em.hpp"
#include "core/cluster/gaussian_tree.hpp"
#include "core/cluster/labels.hpp"
#include "core/distance/distance.hpp"
#include "core/embed/pca.hpp"
#include "core/linalg/vectors.hpp"
#include "core/tree/linkage.hpp"

namespace cohortree {
namespace {

constexpr int kMostLeaves = 2000;

// Constant features are left out, unless there is no other.
Matrix standardised(const Matrix& points) {
  const CentredPoints data(points);
  Ints varying = sequence(points.cols());
  std::erase_if(varying, [&](int j) { return data.variances[j] == 0; });
  Matrix result = Matrix::Zero(points.rows(), std::max(1, length(varying)));
  for (int i = 0; i < points.rows(); ++i)
    for (int j = 0; j < length(varying); ++j)
      result(i, j) = data.points(i, varying[j]) / std::sqrt(data.variances[varying[j]]);
  return result;
}

// U √Σ, from the singular value decomposition of the standardised points (Scrucca and Raftery 2015).
Matrix half_whitened(const Matrix& points) {
  Pca pca = principal_components(standardised(points), points.cols());
  for (int c = 0; c < pca.scores.cols(); ++c)
    if (pca.variances[c] > 0) pca.scores.col(c) /= std::pow(pca.variances[c] * points.rows(), 0.25);
  return std::move(pca.scores);
}

Tree model_based_tree(const Matrix& points) {
  const Matrix transformed = half_whitened(points);
  if (points.rows() > points.cols()) return agglomerate_gaussians(transformed);
  // Too few samples for a covariance: with equal spheres, the criterion is Ward's.
  return grow_tree(compute_distances(transformed, "euclidean"), "ward.D2");
}

// For each sample, the position in `chosen` of the nearest one.
Ints nearest_of(const Matrix& points, const Ints& chosen) {
  Ints nearest(points.rows());
  Doubles distances(chosen.size());
  for (int i = 0; i < points.rows(); ++i) {
    for (int c = 0; c < length(chosen); ++c)
      distances[c] = squared_distance(&points(i, 0), &points(chosen[c], 0), points.cols());
    nearest[i] = std::ranges::min_element(distances) - distances.begin();
  }
  return nearest;
}

// Equal shares of the sorted values. Where values repeat, each cut moves on to the next distinct one.
Ints quantile_partition(const Doubles& values, int k) {
  Doubles sorted = values, cuts;
  std::ranges::sort(sorted);
  Doubles distinct = sorted;
  distinct.erase(std::unique(distinct.begin(), distinct.end()), distinct.end());
  k = std::min(k, length(distinct));
  for (int c = 1, last = 0; c < k; ++c) {
    const double quantile = sorted[(std::int64_t{c} * (length(sorted) - 1) + k - 1) / k];
    const int position = std::ranges::lower_bound(distinct, quantile) - distinct.begin();
    last = std::clamp(position, last + 1, length(distinct) - (k - c));
    cuts.push_back(distinct[last]);
  }
  Ints labels;
  for (const double value : values) labels.push_back(std::ranges::upper_bound(cuts, value) - cuts.begin());
  return labels;
}

}  // namespace

MixtureStart::MixtureStart(const Matrix& points) : leaf_(sequence(points.rows())) {
  if (points.cols() == 1) {
    values_.assign(points.data(), points.data() + points.rows());
  } else if (points.rows() <= kMostLeaves) {
    tree_ = model_based_tree(points);
  } else {
    Ints chosen = leaf_;
    Random(1).shuffle(chosen);
    chosen.resize(kMostLeaves);
    tree_ = model_based_tree(points(chosen, Eigen::placeholders::all));
    leaf_ = nearest_of(standardised(points), chosen);
  }
}

Ints MixtureStart::partition(int k) const {
  if (!values_.empty()) return number_by_appearance(quantile_partition(values_, k));
  return number_by_appearance(pick(cut_tree(tree_, std::min(k, tree_.samples())), leaf_));
}

}  // namespace cohortree
