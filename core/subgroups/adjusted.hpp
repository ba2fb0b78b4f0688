#pragma once

// Tests of a split's side beyond the covariates, on the samples that have all of them.

#include "core/subgroups/known_samples.hpp"
#include "core/subgroups/scanners.hpp"
#include "core/subgroups/test_result.hpp"

namespace cohortree {

// The side's t-test in a linear model, or its likelihood-ratio test in a logistic, multinomial or Cox model.
// Separation and failure to converge give a note and no p-value.
TestResult test_adjusted(const TestedOutcome& tested, const std::vector<Outcome>& covariates,
                         const Sides& sides);

// Fitting every model in every shuffle would take minutes. Splits are screened on the residuals of one
// whole-cohort fit, and models are fitted only where the screen comes near the smallest p-value so far.
Scanner scan_adjusted(const TestedOutcome& tested, std::vector<Outcome> covariates, const Nesting& nesting);

// Of the left side, with no covariates. NaN if it is 0 or infinite.
Estimate hazard_ratio(const KnownSamples& known);

}  // namespace cohortree
