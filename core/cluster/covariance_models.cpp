#include "core/cluster/covariance_models.hpp"

namespace cohortree {
namespace {

using enum Form;
using enum Sharing;
using enum PriorScale;

double equal_spheres(double freedom, double p, double k) { return (freedom + 2) / p + k; }
double free_spheres(double freedom, double p, double) { return (freedom + 2) / p + 1; }
double equal_volume(double freedom, double, double) { return freedom + 2; }
double free_axes(double freedom, double p, double) { return freedom + p + 2; }

constexpr CovarianceModel kModels[] = {
    {"E", kSpherical, kAll, kOnce, equal_spheres},
    {"V", kSpherical, kNothing, kEach, free_spheres},
    {"EII", kSpherical, kAll, kNever, equal_spheres},
    {"VII", kSpherical, kNothing, kEach, free_spheres},
    {"EEI", kDiagonal, kAll, kOnce, equal_volume, false},
    {"VEI", kDiagonal, kShape, kEach, [](double freedom, double p, double) { return (freedom + 3) / p; }},
    {"EVI", kDiagonal, kVolume, kEach, equal_volume},
    {"VVI", kDiagonal, kNothing, kEach, [](double freedom, double, double) { return freedom + 3; }},
    {"EEE", kFull, kAll, kOnce, [](double freedom, double p, double k) { return freedom + p + 1 + k; }},
    {"EEV", kFull, kVariances, kEach, free_axes},
    {"VEV", kFull, kShape, kEach, [](double, double, double) { return 0.0; }},
    {"VVV", kFull, kNothing, kEach, free_axes},
};

}  // namespace

std::span<const CovarianceModel> covariance_models() { return kModels; }

double CovarianceModel::parameters(double p, double k) const {
  const double volumes = sharing == kShape || sharing == kNothing ? k : 1;
  const double shapes = form == kSpherical ? 0 : sharing == kVolume || sharing == kNothing ? k : 1;
  const double orientations = form != kFull ? 0 : sharing == kAll ? 1 : k;
  return k - 1 + k * p + volumes + shapes * (p - 1) + orientations * p * (p - 1) / 2;
}

}  // namespace cohortree
