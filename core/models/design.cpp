#include "core/models/design.hpp"

#include <algorithm>

namespace cohortree {

Ints complete_cases(const Ints& samples, const Outcome& outcome, const std::vector<Outcome>& covariates) {
  Ints complete;
  for (const int sample : samples) {
    const auto known = [sample](const Outcome& variable) { return variable.known(sample); };
    if (known(outcome) && std::ranges::all_of(covariates, known)) complete.push_back(sample);
  }
  return complete;
}

Matrix design_matrix(const std::vector<Outcome>& covariates, const Ints& samples) {
  const auto width = [](const Outcome& covariate) { return std::max(1, covariate.levels - 1); };
  int columns = 0;
  for (const Outcome& covariate : covariates) columns += width(covariate);
  Matrix design = Matrix::Zero(length(samples), columns);
  int first = 0;
  for (const Outcome& covariate : covariates) {
    for (int row = 0; row < length(samples); ++row) {
      const double value = covariate.values[samples[row]];
      if (covariate.levels == 0)
        design(row, first) = value;
      else if (value > 0)
        design(row, first + static_cast<int>(value) - 1) = 1;
    }
    first += width(covariate);
  }
  return design;
}

OrthogonalBasis::OrthogonalBasis(const Matrix& design) {
  for (int c = 0; c < design.cols() && design.rows() > 0; ++c) {
    // Measuring from the first value keeps a large offset from hiding a real spread.
    const Vector column = design.col(c).array() - design(0, c);
    const Vector rest = residual(column);
    if (rest.norm() <= kRankTolerance * column.norm()) continue;
    directions_.emplace_back(rest / rest.norm());
    columns_.push_back(c);
  }
}

Vector OrthogonalBasis::residual(Vector values) const {
  // The second pass removes what rounding left of the first.
  for (int pass = 0; pass < 2; ++pass) {
    values.array() -= values.mean();
    for (const Vector& direction : directions_) values -= direction.dot(values) * direction;
  }
  return values;
}

Ints independent_columns(const Matrix& design) { return OrthogonalBasis(design).columns(); }

}  // namespace cohortree
