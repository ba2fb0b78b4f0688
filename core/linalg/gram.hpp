#pragma once

// Inner products between rows: the one kernel behind distances, correlations, PCA and kernels.

#include "core/base/matrix.hpp"
#include "core/linalg/panels.hpp"

namespace cohortree {

// Visits the inner products of every row of `a` with every row of `b`, across threads.
// When `a` and `b` are one object, blocks wholly below the diagonal are left out.
void for_each_product_block(const Panels& a, const Panels& b, const BlockVisitor& visit);

// x xᵀ, exactly symmetric.
Matrix gram(const Matrix& x);
Matrix gram(const Panels& x);
// a bᵀ.
Matrix row_products(const Matrix& a, const Matrix& b);
Matrix row_products(const Panels& a, const Panels& b);

// The columns of `x`, as rows.
Panels transposed_panels(const Matrix& x);

}  // namespace cohortree
