#include "core/subgroups/scanners.hpp"

#include <utility>

#include "core/base/simd.hpp"
#include "core/stats/contingency.hpp"
#include "core/stats/distributions.hpp"
#include "core/stats/fisher.hpp"
#include "core/stats/ranks.hpp"

namespace cohortree {
namespace {

Scanner scan_means(const Outcome& outcome, const Nesting& nesting,
                   TRatio (*ratio)(const Moments&, const Moments&)) {
  return [&nesting, ratio, moments = SideMoments(outcome.values)](const Arrangement& arrangement,
                                                                  double ceiling, Doubles& p) {
    const std::vector<Moments> sides = moments(arrangement, nesting);
    // The t distribution has heavier tails than the normal, so a smaller |t| cannot reach the ceiling.
    const double least = ceiling < 1 ? -normal_quantile(ceiling / 2) : 0;
    for (int s = 0; s < length(p); ++s) {
      const TRatio t = ratio(sides[2 * s], sides[2 * s + 1]);
      p[s] = std::abs(t.t()) >= least ? t.significance().p : kMissing;
    }
  };
}

template <class Test>
Scanner scan_in_order(const Outcome& outcome, const Nesting& nesting) {
  Ints descending = ascending_order(outcome.values);
  std::ranges::reverse(descending);
  std::erase_if(descending, [&](int sample) { return !outcome.known(sample); });
  return [&outcome, &nesting, descending](const Arrangement& arrangement, double, Doubles& p) {
    struct Stream {
      Test test;
      Tie tie;
      double value = kMissing;
    };
    std::vector<Stream> streams(p.size());
    const int outside = nesting.outside();
    for (const int sample : descending) {
      const double value = outcome.values[sample];
      const bool event = !outcome.events.empty() && outcome.events[sample] == 1;
      for (int side = arrangement.side_of[sample]; side != outside; side = nesting.around[side / 2]) {
        Stream& stream = streams[side / 2];
        if (std::exchange(stream.value, value) != value) stream.test.add(std::exchange(stream.tie, {}));
        stream.tie.count(side % 2 == 0, event);
      }
    }
    for (int s = 0; s < length(p); ++s) {
      streams[s].test.add(streams[s].tie);
      p[s] = streams[s].test.significance().p;
    }
  };
}

Scanner scan_tables(const Outcome& outcome, const Nesting& nesting, double (*test)(std::span<const int>)) {
  return [&outcome, &nesting, test](const Arrangement& arrangement, double, Doubles& p) {
    const int levels = outcome.levels;
    Ints counts((nesting.outside() + 1) * levels);
    for (int i = 0; i < length(outcome.values); ++i)
      if (!is_missing(outcome.values[i]))
        ++counts[arrangement.side_of[i] * levels + static_cast<int>(outcome.values[i])];
    nesting.add_outwards(counts, levels);
    for (int s = 0; s < length(p); ++s) p[s] = test(std::span(counts).subspan(2 * s * levels, 2 * levels));
  };
}

struct PowerSums {
  Lanes sum_and_squares{};
  int count = 0;

  void operator+=(const PowerSums& other) {
    sum_and_squares += other.sum_and_squares;
    count += other.count;
  }
};

}  // namespace

SideMoments::SideMoments(const Doubles& values) : known_(ascending_order(values)) {
  const double median = known_.empty() ? 0 : values[known_[known_.size() / 2]];
  for (const int sample : known_) values_.push_back(values[sample] - median);
}

std::vector<Moments> SideMoments::operator()(const Arrangement& arrangement, const Nesting& nesting) const {
  std::vector<PowerSums> sums(nesting.outside() + 1);
  for (int i = 0; i < length(known_); ++i)
    sums[arrangement.side_of[known_[i]]] += {Lanes{values_[i], square(values_[i])}, 1};
  nesting.add_outwards(sums, 1);
  std::vector<Moments> moments(nesting.outside());
  for (int side = 0; side < nesting.outside(); ++side) {
    const double count = sums[side].count, sum = sums[side].sum_and_squares[0],
                 raw = sums[side].sum_and_squares[1];
    const double squares = raw - sum * sum / count;
    moments[side] = {count, sum / count, squares > 1e-12 * raw ? squares : 0};
  }
  return moments;
}

Scanner scan_welch(const Outcome& outcome, const Nesting& nesting) {
  return scan_means(outcome, nesting, welch);
}

Scanner scan_student(const Outcome& outcome, const Nesting& nesting) {
  return scan_means(outcome, nesting, student);
}

Scanner scan_rank_sum(const Outcome& outcome, const Nesting& nesting) {
  if (outcome.levels == 0) return scan_in_order<RankSum>(outcome, nesting);
  return scan_tables(outcome, nesting, [](std::span<const int> counts) {
    const int levels = length(counts) / 2;
    RankSum test;
    for (int level = levels - 1; level >= 0; --level) test.add({counts[level], counts[levels + level]});
    return test.significance().p;
  });
}

Scanner scan_log_rank(const Outcome& outcome, const Nesting& nesting) {
  return scan_in_order<LogRank>(outcome, nesting);
}

Scanner scan_chi_squared(const Outcome& outcome, const Nesting& nesting) {
  return scan_tables(outcome, nesting,
                     [](std::span<const int> counts) { return chi_squared(counts, 2).significance.p; });
}

Scanner scan_fisher(const Outcome& outcome, const Nesting& nesting) {
  return scan_tables(outcome, nesting, [](std::span<const int> counts) {
    const TwoRowTable table(counts);
    if (!table.testable()) return kMissing;
    return length(table.totals) == 2 ? fisher_exact(table).value_or(kMissing) : fisher_approximation(table);
  });
}

}  // namespace cohortree
