#include "core/batch/measures.hpp"

#include "core/evaluate/silhouette.hpp"
#include "core/evaluate/summary.hpp"
#include "core/prepare/columns.hpp"
#include "core/stats/ranks.hpp"

namespace cohortree {
namespace {

// The sum of squares between groups, which arrive one at a time.
struct GroupMeans {
  double count = 0, mean = 0, between = 0;

  void add_group(int size, double group_mean) {
    const double shift = group_mean - mean, share = size / (count + size);
    between += square(shift) * count * share;
    mean += shift * share;
    count += size;
  }
};

}  // namespace

double dispersion_separability(const Matrix& data, const Partition& groups) {
  std::vector<GroupMeans> spreads(data.cols());
  Doubles variances(data.cols());
  for (const Ints& members : clusters_of(groups)) {
    const ColumnSummaries group = summarise_columns(data(members, Eigen::placeholders::all));
    for (int j = 0; j < data.cols(); ++j) {
      if (group.known[j] == 0) continue;
      spreads[j].add_group(group.known[j], group.mean[j]);
      variances[j] += group.known[j] * group.variance[j];
    }
  }
  double between = 0, within = 0;
  for (int j = 0; j < data.cols(); ++j) {
    if (spreads[j].count == 0) continue;
    between += spreads[j].between / spreads[j].count;
    within += variances[j] / spreads[j].count;
  }
  return within > 0 ? std::sqrt(between / within) : kMissing;
}

double share_between_groups(const Doubles& values, const Partition& groups) {
  GroupMeans spread;
  double within = 0;
  for (const Ints& members : clusters_of(groups)) {
    const Summary group = summarise(pick(values, members));
    spread.add_group(group.count, group.mean);
    if (group.count > 1) within += (group.count - 1) * square(group.sd);
  }
  return spread.between / (spread.between + within);
}

double share_along_line(const Doubles& values, const Doubles& variable) {
  Ints known = sequence(length(values));
  std::erase_if(known, [&](int i) { return is_missing(variable[i]); });
  const Summary x = summarise(pick(variable, known)), y = summarise(pick(values, known));
  double sum = 0;
  for (const int i : known) sum += (variable[i] - x.mean) / x.sd * (values[i] - y.mean) / y.sd;
  return square(sum / (x.count - 1));
}

double silhouette_on_line(const Doubles& values, const Partition& groups) {
  const Ints sizes = cluster_sizes(groups);
  // For each group, the members and the sum of their values above the present point, less those below it.
  Doubles count_above(sizes.begin(), sizes.end()), sum_above(sizes.size());
  for (const int i : members_of(groups)) sum_above[groups[i]] += values[i];
  Doubles widths;
  for (const int i : ascending_order(values)) {
    const int own = groups[i];
    if (own == kAbsent) continue;
    const auto distance_to = [&](int group) { return sum_above[group] - count_above[group] * values[i]; };
    double nearest = kInfinity;
    for (int group = 0; group < length(sizes); ++group)
      if (group != own) nearest = std::min(nearest, distance_to(group) / sizes[group]);
    widths.push_back(silhouette_width(distance_to(own), sizes[own], nearest));
    count_above[own] -= 2;
    sum_above[own] -= 2 * values[i];
  }
  return summarise(widths).mean;
}

}  // namespace cohortree
