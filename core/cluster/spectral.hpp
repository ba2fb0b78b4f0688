#pragma once

#include "core/base/matrix.hpp"
#include "core/base/random.hpp"
#include "core/distance/condensed.hpp"

namespace cohortree {

// Spectral clustering with the density-aware kernel and graph diffusion of Spectrum.
// One object, and its eigenvectors, serves every k up to `max_k`, from any thread.
class Spectral {
 public:
  Spectral(const Distances& distances, int max_k);

  // Labels by first appearance. Empty if the eigenvectors tell fewer than k samples apart.
  Ints fit(int k, Random& random) const;

  const Doubles& eigenvalues() const { return eigenvalues_; }

 private:
  Doubles eigenvalues_;
  // One row a sample.
  Matrix eigenvectors_;
};

}  // namespace cohortree
