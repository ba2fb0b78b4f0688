#include "core/stats/distributions.hpp"

#include <boost/math/distributions/chi_squared.hpp>
#include <boost/math/distributions/fisher_f.hpp>
#include <boost/math/distributions/non_central_chi_squared.hpp>
#include <boost/math/distributions/normal.hpp>
#include <boost/math/distributions/students_t.hpp>
#include <boost/math/tools/toms748_solve.hpp>

#include "core/base/numbers.hpp"

namespace cohortree {
namespace {

namespace math = boost::math;
namespace policies = math::policies;

// WebAssembly emulates long double in software, so nothing is promoted to it.
using Policy = policies::policy<
    policies::promote_double<false>, policies::domain_error<policies::ignore_error>,
    policies::overflow_error<policies::ignore_error>, policies::pole_error<policies::ignore_error>,
    policies::rounding_error<policies::ignore_error>, policies::evaluation_error<policies::ignore_error>>;
using Normal = math::normal_distribution<double, Policy>;
using StudentsT = math::students_t_distribution<double, Policy>;

template <class Distribution>
double upper_tail(const Distribution& distribution, double value) {
  return value == kInfinity ? 0 : math::cdf(math::complement(distribution, value));
}

}  // namespace

double normal_two_sided(double z) { return 2 * upper_tail(Normal(), std::abs(z)); }
double normal_quantile(double probability) { return math::quantile(Normal(), probability); }
double t_two_sided(double t, double degrees) { return 2 * upper_tail(StudentsT(degrees), std::abs(t)); }
double t_quantile(double probability, double degrees) {
  return math::quantile(StudentsT(degrees), probability);
}

double chi_squared_upper(double statistic, double degrees) {
  return upper_tail(math::chi_squared_distribution<double, Policy>(degrees), statistic);
}

double f_upper(double statistic, double numerator_degrees, double denominator_degrees) {
  return upper_tail(math::fisher_f_distribution<double, Policy>(numerator_degrees, denominator_degrees),
                    statistic);
}

double noncentral_chi_squared_lower(double statistic, double degrees, double noncentrality) {
  return math::cdf(math::non_central_chi_squared_distribution<double, Policy>(degrees, noncentrality),
                   statistic);
}

double log_choose(int n, int k) {
  // Exact tests ask for these in their inner loops.
  thread_local Doubles log_factorials;
  while (length(log_factorials) <= n)
    log_factorials.push_back(math::lgamma(length(log_factorials) + 1.0, Policy()));
  return log_factorials[n] - log_factorials[k] - log_factorials[n - k];
}

double find_root(const std::function<double(double)>& function, double lower, double upper) {
  std::uintmax_t steps = 200;
  const auto close_enough = [](double a, double b) { return std::abs(a - b) <= 1e-12 * (1 + std::abs(a)); };
  const auto [from, to] = math::tools::toms748_solve(function, lower, upper, close_enough, steps, Policy());
  return (from + to) / 2;
}

}  // namespace cohortree
