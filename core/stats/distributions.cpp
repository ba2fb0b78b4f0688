#include "core/stats/distributions.hpp"

#include <boost/math/distributions/chi_squared.hpp>
#include <boost/math/distributions/fisher_f.hpp>
#include <boost/math/distributions/normal.hpp>
#include <boost/math/distributions/students_t.hpp>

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

double log_choose(int n, int k) {
  const auto log_factorial = [](int count) { return math::lgamma(count + 1.0, Policy()); };
  return log_factorial(n) - log_factorial(k) - log_factorial(n - k);
}

}  // namespace cohortree
