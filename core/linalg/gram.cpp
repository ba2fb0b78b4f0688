#include "core/linalg/gram.hpp"

#include "core/base/errors.hpp"

namespace cohortree {

void for_each_product_block(const Panels& a, const Panels& b, const BlockVisitor& visit) {
  require(a.columns() == b.columns(), "Both tables must have the same features.");
  const auto multiply = [&](Block& block) {
    accumulate_block(a, b, block, [](Lanes sum, Lanes x, Lanes y) { return sum + x * y; });
    visit(block);
  };
  if (&a == &b)
    for_each_block(a.rows(), multiply);
  else
    for_each_block(a.rows(), b.rows(), multiply);
}

Matrix gram(const Matrix& x) { return gram(Panels(x)); }

Matrix gram(const Panels& x) {
  checked_length(std::int64_t{x.rows()} * x.rows());
  Matrix products(x.rows(), x.rows());
  for_each_product_block(x, x, [&](const Block& block) {
    for (int i = block.row_begin; i < block.row_end; ++i)
      for (int j = std::max(i, block.column_begin); j < block.column_end; ++j)
        products(i, j) = products(j, i) = block(i, j);
  });
  return products;
}

Panels transposed_panels(const Matrix& x) {
  return {x.cols(), x.rows(), [&](int j, double* column) { std::ranges::copy(x.col(j), column); }};
}

Matrix row_products(const Matrix& a, const Matrix& b) { return row_products(Panels(a), Panels(b)); }

Matrix row_products(const Panels& a, const Panels& b) {
  if (&a == &b) return gram(a);
  checked_length(std::int64_t{a.rows()} * b.rows());
  Matrix products(a.rows(), b.rows());
  for_each_product_block(a, b, [&](const Block& block) {
    for (int i = block.row_begin; i < block.row_end; ++i)
      for (int j = block.column_begin; j < block.column_end; ++j) products(i, j) = block(i, j);
  });
  return products;
}

}  // namespace cohortree
