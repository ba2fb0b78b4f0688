#include "core/prepare/steps.hpp"

#include <algorithm>
#include <array>

#include "core/base/errors.hpp"
#include "core/base/parallel.hpp"
#include "core/base/registry.hpp"
#include "core/prepare/columns.hpp"
#include "core/prepare/impute.hpp"

namespace cohortree {
namespace {

// The present samples of a layer, with the original position of each row and column.
struct Table {
  explicit Table(Matrix data)
      : all_samples(data.rows()), samples(present_rows(data)), features(sequence(data.cols())) {
    values =
        length(samples) == all_samples ? std::move(data) : Matrix(data(samples, Eigen::placeholders::all));
  }

  Matrix take_with_absent_samples() {
    if (length(samples) == all_samples) return std::move(values);
    Matrix whole = Matrix::Constant(all_samples, values.cols(), kMissing);
    whole(samples, Eigen::placeholders::all) = values;
    return whole;
  }

  int all_samples;
  Ints samples, features;
  Matrix values;
};

template <class Predicate>
void refuse_values(const Table& table, Predicate refused, const char* fault, const char* remedy) {
  const std::span<const double> values(table.values.data(), table.values.size());
  const auto found = std::ranges::find_if(values, refused);
  if (found == values.end()) return;
  const int at = static_cast<int>(found - values.begin()), columns = table.values.cols();
  const std::string feature = "{feature " + std::to_string(table.features[at % columns]) + "}";
  throw SampleError(feature + " of sample {0} is " + fault + ". " + remedy, {table.samples[at / columns]});
}

bool is_negative(double value) { return value < 0; }

template <class Predicate>
StepReport keep_features(Table& table, Predicate kept, double setting) {
  Ints columns = sequence(table.values.cols());
  const int removed = static_cast<int>(std::erase_if(columns, [&](int column) { return !kept(column); }));
  require(!columns.empty(), "no feature would be left. Loosen the filter.");
  if (removed > 0) table.values = Matrix(table.values(Eigen::placeholders::all, columns));
  table.features = pick(table.features, columns);
  return {setting, removed};
}

// Each step changes `table` by what it finds in `reference`, which may be the table's own values.

StepReport counts_per_million(const Matrix& /*reference*/, Table& table, double /*setting*/) {
  refuse_values(table, is_negative, "negative", "Counts cannot be negative; these values may be logarithms.");
  for (int i = 0; i < table.values.rows(); ++i) {
    double total = 0;
    for (const double count : row_of(table.values, i)) total += is_missing(count) ? 0 : count;
    if (total == 0) throw SampleError("sample {0} has no counts at all. Remove it.", {table.samples[i]});
    table.values.row(i) = table.values.row(i) / total * 1e6;
  }
  return {};
}

StepReport max_missing(const Matrix& reference, Table& table, double share) {
  const Ints known = summarise_columns(reference).known;
  const double samples = reference.rows();
  return keep_features(table, [&](int j) { return (samples - known[j]) / samples <= share; }, share);
}

StepReport min_variance(const Matrix& reference, Table& table, double threshold) {
  const Doubles variance = summarise_columns(reference).variance;
  return keep_features(table, [&](int j) { return variance[j] > threshold; }, threshold);
}

StepReport most_variable(const Matrix& reference, Table& table, double count) {
  const Ints order = by_falling_variance(reference);
  Ints place(order.size());
  for (int i = 0; i < length(order); ++i) place[order[i]] = i;
  return keep_features(table, [&](int j) { return place[j] < count; }, count);
}

StepReport take_log2(const Matrix& reference, Table& table, double offset) {
  // Only an offset that was asked for may lift negative values.
  const double lift = is_missing(offset) ? 0 : offset;
  if (is_missing(offset)) offset = (reference.array() == 0).any() ? 1 : 0;
  refuse_values(
      table, [&](double value) { return value < 0 && value + lift <= 0; }, "negative",
      "A negative value has no logarithm; these values may be logarithms already.");
  refuse_values(
      table, [&](double value) { return value + offset == 0; }, "0",
      "Zero has no logarithm: set an offset, such as 1.");
  parallel_ranges(table.values.size(), 1 << 16, [&](int begin, int end) {
    for (double& value : std::span(table.values.data() + begin, end - begin))
      value = std::log2(value + offset);
  });
  return {offset};
}

StepReport z_score(const Matrix& reference, Table& table, double /*setting*/) {
  const ColumnSummaries columns = summarise_columns(reference);
  // Dividing by infinity sets a constant feature to 0, and keeps its gaps.
  Doubles sd(columns.variance.size(), kInfinity);
  StepReport report;
  for (int j = 0; j < length(sd); ++j) {
    if (columns.variance[j] > 0)
      sd[j] = std::sqrt(columns.variance[j]);
    else if (columns.known[j] > 0)
      ++report.affected;
  }
  for (int i = 0; i < table.values.rows(); ++i)
    for (int j = 0; j < length(sd); ++j) table.values(i, j) = (table.values(i, j) - columns.mean[j]) / sd[j];
  return report;
}

StepReport fill_half_minimum(const Matrix& reference, Table& table, double /*setting*/) {
  refuse_values(table, is_negative, "negative",
                "Half the minimum suits intensities only; use the median or the nearest neighbours.");
  return {kMissing, impute_half_minimum(reference, table.values)};
}

StepReport fill_median(const Matrix& reference, Table& table, double /*setting*/) {
  return {kMissing, impute_median(reference, table.values)};
}

StepReport fill_nearest(const Matrix& reference, Table& table, double neighbours) {
  return {neighbours, impute_nearest(reference, table.values, static_cast<int>(neighbours))};
}

struct Method {
  std::string_view name;
  StepReport (*apply)(const Matrix& reference, Table& table, double setting);
};

constexpr std::array kSteps{
    Method{"cpm", counts_per_million},
    Method{"max-missing", max_missing},
    Method{"half-minimum", fill_half_minimum},
    Method{"log2", take_log2},
    Method{"min-variance", min_variance},
    Method{"most-variable", most_variable},
    Method{"median", fill_median},
    Method{"knn", fill_nearest},
    Method{"z-score", z_score},
};

StepReport apply_step(const PreparationStep& step, const Table& reference, Table& table) {
  require(!reference.samples.empty(), "it has no values for these samples.");
  return find_method(kSteps, step.name, "preparation step").apply(reference.values, table, step.value);
}

}  // namespace

PreparedLayer prepare_layer(Matrix data, const std::vector<PreparationStep>& steps) {
  Table table(std::move(data));
  std::vector<StepReport> reports;
  for (const PreparationStep& step : steps) {
    StepReport& report = reports.emplace_back(apply_step(step, table, table));
    report.features = table.values.cols();
    report.gaps = table.values.array().isNaN().count();
  }
  return {table.take_with_absent_samples(), table.features, reports};
}

Matrix prepare_like(Matrix reference, const std::vector<PreparationStep>& steps, Matrix other) {
  require(reference.cols() == other.cols(), "the two cohorts must have the same features.");
  Table first(std::move(reference)), second(std::move(other));
  const Ints known = summarise_columns(second.values).known;
  for (const PreparationStep& step : steps) {
    apply_step(step, first, second);
    for (int j = 0; j < length(second.features); ++j)
      if (known[second.features[j]] == 0) second.values.col(j).setConstant(kMissing);
    if (&step != &steps.back()) apply_step(step, first, first);
  }
  return second.take_with_absent_samples();
}

}  // namespace cohortree
