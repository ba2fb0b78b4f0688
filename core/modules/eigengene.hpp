#pragma once

#include "core/base/matrix.hpp"

namespace cohortree {

struct Module {
  // Columns of the data, ascending.
  Ints genes;
  // The scores on the genes' first principal component, signed to rise with most of them. All 0 if they are
  // constant.
  Doubles eigengene;
  // Of the genes' variance.
  double share = kMissing;
  // Each gene's Pearson correlation with the eigengene.
  Doubles memberships;
};

// The genes are centred, and with `standardise` scaled to a variance of 1. The data must be complete.
Module summarise_module(const Matrix& data, const Ints& genes, bool standardise);

}  // namespace cohortree
