// Subspace iteration, which unlike a Krylov method sees every copy of a repeated eigenvalue. The one place
// where Eigen's general solver, which is slow to compile, is instantiated.

#include "core/linalg/dominant_eigenvectors.hpp"

#include <Eigen/Eigenvalues>

#include "core/base/errors.hpp"
#include "core/base/random.hpp"
#include "core/linalg/gram.hpp"
#include "core/linalg/vectors.hpp"

namespace cohortree {
namespace {

using Complex = std::complex<double>;

constexpr double kResidual = 1e-9, kRepeated = 1e-7;
constexpr int kMaxChecks = 400;

// Makes a row a unit vector at right angles to the rows from `first` up to it, and returns what was left.
double orthonormalise(Matrix& rows, int row, int first) {
  const int n = rows.cols();
  double* vector = &rows(row, 0);
  double before = 0, after = dot(vector, vector, n);
  do {
    for (int i = first; i < row; ++i) add_scaled(vector, -dot(vector, &rows(i, 0), n), &rows(i, 0), n);
    before = std::exchange(after, dot(vector, vector, n));
  } while (after < before / 2);
  if (after > 0) rows.row(row) /= std::sqrt(after);
  return after;
}

void orthonormalise(Matrix& rows, Random& random) {
  for (int row = 0; row < rows.rows(); ++row)
    while (orthonormalise(rows, row, 0) == 0)
      for (double& value : rows.row(row)) value = random.uniform() - 0.5;
}

struct RitzPair {
  Complex value;
  std::vector<Complex> weights;
};

std::vector<RitzPair> nearest_to_one(const Matrix& projected, int count) {
  const Eigen::EigenSolver<Eigen::MatrixXd> solver(projected);
  require(solver.info() == Eigen::Success, "The fused network's leading directions could not be found.");
  const Eigen::MatrixXcd vectors = solver.eigenvectors();
  std::vector<RitzPair> pairs;
  pairs.reserve(projected.rows());
  for (int i = 0; i < projected.rows(); ++i)
    pairs.push_back({solver.eigenvalues()[i], {&vectors(0, i), &vectors(0, i) + projected.rows()}});
  std::ranges::stable_sort(pairs, {}, [](const RitzPair& pair) { return std::abs(1.0 - pair.value); });
  pairs.resize(count);
  return pairs;
}

// Adds factor × Σ weights[i] × rows[i] to a complex vector, held as its real and its imaginary row.
void add_combination(Matrix& parts, Complex factor, const RitzPair& pair, const Matrix& rows) {
  for (int i = 0; i < rows.rows(); ++i) {
    const Complex weight = factor * pair.weights[i];
    add_scaled(&parts(0, 0), weight.real(), &rows(i, 0), rows.cols());
    if (weight.imag() != 0) add_scaled(&parts(1, 0), weight.imag(), &rows(i, 0), rows.cols());
  }
}

double residual(const RitzPair& pair, const Matrix& basis, const Matrix& images) {
  Matrix parts = Matrix::Zero(2, basis.cols());
  add_combination(parts, 1, pair, images);
  add_combination(parts, -pair.value, pair, basis);
  return parts.norm();
}

Matrix real_parts(const std::vector<RitzPair>& pairs, const Matrix& basis) {
  Matrix vectors(length(pairs), basis.cols());
  for (int row = 0, first_copy = 0; row < length(pairs); ++row) {
    Matrix parts = Matrix::Zero(2, basis.cols());
    add_combination(parts, 1, pairs[row], basis);
    if (std::abs(pairs[row].value.imag()) > kRepeated) {
      int largest = 0;
      const double modulus = parts.colwise().norm().maxCoeff(&largest);
      vectors.row(row) = (parts(0, largest) * parts.row(0) + parts(1, largest) * parts.row(1)) / modulus;
      continue;
    }
    // Rounding can split a repeated eigenvalue into a conjugate pair, whose two parts span its space.
    vectors.row(row) = parts.row(0) + parts.row(1);
    if (std::abs(pairs[row].value - pairs[first_copy].value) > 2 * kRepeated) first_copy = row;
    orthonormalise(vectors, row, first_copy);
  }
  return vectors;
}

}  // namespace

Matrix dominant_eigenvectors(int size, const BlockProduct& multiply, int count, int block) {
  const int wanted = (2 * count + 4 + block - 1) / block * block;
  Random random(1);
  Matrix basis =
      3 * wanted >= size ? Matrix(Matrix::Identity(size, size)) : Matrix(Matrix::Zero(wanted, size));
  for (int check = 0;; ++check) {
    orthonormalise(basis, random);
    Matrix images = basis;
    multiply(images);
    const std::vector<RitzPair> pairs = nearest_to_one(row_products(basis, images), count);
    const auto is_exact = [&](const RitzPair& pair) { return residual(pair, basis, images) <= kResidual; };
    if (std::all_of(pairs.rbegin(), pairs.rend(), is_exact)) return real_parts(pairs, basis);
    require(check < kMaxChecks, "The fused network has no clear leading directions.");
    // The weakest direction shrinks by about this at each product, and must stay well above rounding.
    const double shrinking = std::max(1e-6, images.row(images.rows() - 1).norm());
    basis = std::move(images);
    double left = 1;
    for (int step = 0; step < 12 + 2 * check; ++step) {
      left *= shrinking;
      if (left < 1e-5) {
        orthonormalise(basis, random);
        left = shrinking;
      }
      multiply(basis);
    }
  }
}

}  // namespace cohortree
