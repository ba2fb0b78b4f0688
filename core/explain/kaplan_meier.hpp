#pragma once

#include "core/stats/estimate.hpp"
#include "core/stats/outcome.hpp"

namespace cohortree {

// As R's `survfit` by default. The arrays have one entry for each distinct follow-up time.
struct SurvivalCurve {
  Doubles time;
  // Just before that time. A sample censored at the time of an event was at risk of it.
  Ints at_risk;
  Ints events;
  Ints censored;
  Doubles survival;
  // The pointwise 95% band, from Greenwood's variance of log survival. Missing once survival is 0.
  Doubles lower;
  Doubles upper;
  // Where the curve and each edge of its band reach one half. Missing if they never do.
  Estimate median;
};

// Leaves out samples that lack the time or the event.
SurvivalCurve kaplan_meier(const Outcome& outcome);

}  // namespace cohortree
