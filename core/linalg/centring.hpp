#pragma once

#include "core/base/matrix.hpp"

namespace cohortree {

// Throws if `data` is empty or has a missing or infinite value.
void require_complete(const Matrix& data);

// Over those rows, which may repeat. A constant column gives its value exactly.
Doubles column_means(const Matrix& data, const Ints& rows);

// Each column less its mean.
Matrix centred(const Matrix& data);

// The inner products between the rows of centred(data), without that copy being made.
Matrix centred_gram(const Matrix& data);

// The inner products between the columns of those rows, less their means.
Matrix scatter_matrix(const Matrix& data, const Ints& rows);

// Turns the inner products of points into those of the same points less their mean.
void centre_products(Matrix& products);

}  // namespace cohortree
