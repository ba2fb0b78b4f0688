#pragma once

// The half of EM that estimates the components from their moments. The points are centred, so the prior's
// mean is 0.

#include "core/cluster/covariance_models.hpp"
#include "core/linalg/eigen_tracker.hpp"

namespace cohortree {

class Maximisation {
 public:
  // `spread` is each feature's variance; under a full model the features must be uncorrelated, largest first.
  // Variances are raised to `least_variance`, which only diagonal models can use.
  Maximisation(const CovarianceModel& model, const Doubles& spread, int k, bool prior, double least_variance);

  // Writes the coefficients that Expectation takes. False if a component is empty or its covariance singular.
  bool estimate(const Matrix& moments, Matrix& coefficients);

 private:
  bool estimate_along_axes(const Matrix& moments, Matrix& coefficients);
  bool estimate_by_cholesky(const Matrix& moments, Matrix& coefficients);
  void find_axis_scatter(const Matrix& moments);
  void add_full_scatter(const Matrix& moments, int c, Matrix& scatter) const;
  void divide_scatter();
  void share_shape();
  void share_volume();
  bool is_regular(const double* variances) const;
  // From the variances along the features, or along the rows of `axes`, to row c of the coefficients.
  void write_diagonal(int c, Matrix& coefficients) const;
  void write_full(int c, const Matrix& axes, const double* variances, Matrix& coefficients);
  void write_constant(int c, double log_determinant, Matrix& coefficients) const;

  const CovarianceModel& model_;
  int k_, p_;
  double shrinkage_, prior_count_, least_variance_, samples_ = 0;
  // For each feature: what the prior adds to each component's scatter, and the variance lost in rounding.
  Doubles prior_scatter_, rounding_;
  Doubles counts_, shape_, scratch_;
  // One row a component. `variances_` holds the scatter until that is divided.
  Matrix means_, variances_;
  // For full models.
  std::vector<Matrix> scatters_;
  Matrix inverse_;
  EigenTracker axes_;
};

}  // namespace cohortree
