#pragma once

// A score for each sample and gene set. Every method has two stages: it may first replace each value by where
// it stands among the other samples, and it then scores each sample from its own values alone.

#include "core/pathways/network_scores.hpp"

namespace cohortree {

struct PathwayPlan {
  // gsva, diffrank or rwr-fgsea.
  std::string method;
  // Features; for rwr-fgsea, nodes.
  GeneSets sets;
  // For gsva.
  bool poisson = false;
  // For rwr-fgsea: choose seeds by their standing among the samples.
  bool ecdf = false;
  NetworkPlan network;
  // If not empty, a number for each sample. A sample then stands only among those with the same number.
  Ints batches;
};

struct PathwayScores {
  Matrix scores;
  // For each set, the samples in which it could not be scored, and was given 0.
  Ints unscored;
  // The samples that have any value. The scores of the others are missing.
  int present = 0;
  // The missing values that took their feature's median.
  int imputed = 0;
};

// The features that are ranked: those that have a value and, for GSVA, are not constant.
Ints scorable_genes(const Matrix& data, bool must_vary);

PathwayScores score_pathways(Matrix data, const PathwayPlan& plan);

// Scores new samples by where they stand among those of `reference`. The plan's batches are not used.
PathwayScores score_pathways_like(Matrix reference, Matrix data, const PathwayPlan& plan);

}  // namespace cohortree
