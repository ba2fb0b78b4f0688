#include "core/explain/kaplan_meier.hpp"

#include <algorithm>

#include "core/stats/distributions.hpp"
#include "core/stats/ranks.hpp"

namespace cohortree {
namespace {

// A curve that rests at exactly one half crosses it midway to its next drop.
double time_at_half(const Doubles& time, const Doubles& curve) {
  // A product of fractions that is one half on paper may miss it by rounding.
  constexpr double kRounding = 1e-8;
  const auto first_below = [&](double level) {
    return static_cast<int>(std::ranges::find_if(curve, [&](double y) { return y < level; }) - curve.begin());
  };
  const int reached = first_below(0.5 + kRounding), passed = first_below(0.5 - kRounding);
  if (reached == length(curve)) return kMissing;
  return passed == length(curve) ? time[reached] : (time[reached] + time[passed]) / 2;
}

}  // namespace

SurvivalCurve kaplan_meier(const Outcome& outcome) {
  Ints order = ascending_order(outcome.values);
  std::erase_if(order, [&](int sample) { return !outcome.known(sample); });

  SurvivalCurve curve;
  double survival = 1, log_variance = 0;
  for (int begin = 0, end = 0; begin < length(order); begin = end) {
    const double time = outcome.values[order[begin]];
    const int at_risk = length(order) - begin;
    int events = 0;
    for (; end < length(order) && outcome.values[order[end]] == time; ++end)
      events += outcome.events[order[end]] == 1;
    const double survivors = at_risk - events;
    survival *= survivors / at_risk;
    log_variance += survivors > 0 ? events / (at_risk * survivors) : kMissing;
    const double factor = std::exp(kZ95 * std::sqrt(log_variance));

    curve.time.push_back(time);
    curve.at_risk.push_back(at_risk);
    curve.events.push_back(events);
    curve.censored.push_back(end - begin - events);
    curve.survival.push_back(survival);
    curve.lower.push_back(survival / factor);
    curve.upper.push_back(survival * factor > 1 ? 1 : survival * factor);
  }
  curve.median = {time_at_half(curve.time, curve.survival), time_at_half(curve.time, curve.lower),
                  time_at_half(curve.time, curve.upper)};
  return curve;
}

}  // namespace cohortree
