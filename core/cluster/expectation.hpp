#pragma once

// The half of EM that passes over the samples. A Gaussian's log density is linear in a sample's terms
// (1, x, and squares or products of x), and the weighted sums of the same terms are all that the other half
// needs.

#include "core/base/matrix.hpp"
#include "core/base/simd.hpp"

namespace cohortree {

// Which quadratic terms follow 1, x₁ … xₚ: |x|², each xᵢ², or each xᵢxⱼ for j ≤ i in turn.
enum class Form { kSpherical, kDiagonal, kFull };

class Expectation {
 public:
  // `points` must outlive this. With `shared`, all components have the same quadratic coefficients, and only
  // the total of their quadratic moments means anything.
  Expectation(const Matrix& points, Form form, bool shared, int k);

  // The terms summed with each component's weights, one row a component.
  const Matrix& moments() const { return moments_; }

  // Gives each sample wholly to its label.
  void assign(const Ints& labels);

  // Weighs each sample by its posterior, and returns the log-likelihood.
  // A row of `coefficients` times a sample's terms is the log of a component's proportion times its density.
  double update(const Matrix& coefficients);

  // The most probable component of each sample.
  Ints classify(const Matrix& coefficients);

 private:
  // Each of the terms of one block of samples. They are 0 for the padding of the last block.
  const Lanes* terms_of(int block);
  void write_terms(int block, Lanes* terms) const;
  void set_contrasts(const Matrix& coefficients);
  void find_odds(const Lanes* terms);
  void add_weighted(const Lanes* terms);
  void collect_moments();
  // The component that row `other` of the working arrays stands for.
  int component_of(int other) const { return other < reference_ ? other : other + 1; }

  const Matrix& points_;
  Form form_;
  int blocks_, term_count_;
  // How many of the terms tell components apart.
  int used_;
  // The heaviest component is worked out by difference from the others, which saves its share of the work.
  int others_, reference_ = 0;
  bool cached_;
  std::vector<Lanes> terms_;
  Doubles totals_;
  // For each other component: its coefficients less the reference's, in bits; one block's log odds and then
  // weights; and the running sums of its moments.
  std::vector<Lanes> contrasts_, weights_, sums_;
  Matrix moments_;
};

}  // namespace cohortree
