#pragma once

// Tails and quantiles. Boost.Math is slow to compile, so only distributions.cpp includes it.
// Tails keep their digits however small, and an argument outside the domain gives NaN.

#include <functional>

namespace cohortree {

double normal_two_sided(double z);
double normal_quantile(double probability);
double t_two_sided(double t, double degrees);
double t_quantile(double probability, double degrees);
double chi_squared_upper(double statistic, double degrees);
double f_upper(double statistic, double numerator_degrees, double denominator_degrees);
double noncentral_chi_squared_lower(double statistic, double degrees, double noncentrality);
double log_choose(int n, int k);

// Where `function` is 0, given that its sign differs at the two ends.
double find_root(const std::function<double(double)>& function, double lower, double upper);

// Half the width of a 95% normal interval, in standard errors.
inline constexpr double kZ95 = 1.959963984540054;

}  // namespace cohortree
