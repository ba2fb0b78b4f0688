#include "core/tree/linkage.hpp"

#include <array>

#include "core/base/errors.hpp"
#include "core/base/registry.hpp"
#include "core/tree/diana.hpp"
#include "core/tree/neighbour_chain.hpp"

namespace cohortree {
namespace {

// Each is written in R's order of operations, since rounding decides ties.
double ward(const Triangle& t) {
  return ((t.size_a + t.other) * t.from_a + (t.size_b + t.other) * t.from_b - t.other * t.between) /
         (t.size_a + t.size_b + t.other);
}
double complete(const Triangle& t) { return std::max(t.from_a, t.from_b); }
double single(const Triangle& t) { return std::min(t.from_a, t.from_b); }
double average(const Triangle& t) {
  return (t.size_a * t.from_a + t.size_b * t.from_b) / (t.size_a + t.size_b);
}
double mcquitty(const Triangle& t) { return (t.from_a + t.from_b) / 2; }
double median(const Triangle& t) { return (t.from_a + t.from_b - t.between / 2) / 2; }
double centroid(const Triangle& t) {
  const double size = t.size_a + t.size_b;
  return (t.size_a * t.from_a + t.size_b * t.from_b - t.size_a * t.size_b * t.between / size) / size;
}

void in_chunks(Distances& distances, void (*visit)(std::span<double>)) {
  const std::span<double> values = distances.values();
  parallel_ranges(length(values), 1 << 16,
                  [&](int begin, int end) { visit(values.subspan(begin, end - begin)); });
}

enum class Chain { kAllowed, kNotAllowed };

template <double (*rule)(const Triangle&), Chain chain>
Tree agglomerate(Distances distances, std::int64_t budget) {
  const auto update = [](const Triangle& triangle) { return rule(triangle); };
  Progress progress(distances.samples() - 1);
  Agglomeration state(std::move(distances));
  merge_closest_pairs(state, update, chain == Chain::kAllowed ? budget : INT64_MAX, progress);
  if constexpr (chain == Chain::kAllowed) merge_by_neighbour_chain(state, update, progress);
  return tree_from_joins(state.joins);
}

Tree ward_on_squares(Distances distances, std::int64_t budget) {
  in_chunks(distances, [](std::span<double> values) {
    for (double& value : values) value *= value;
  });
  Tree tree = agglomerate<ward, Chain::kAllowed>(std::move(distances), budget);
  for (double& height : tree.height) height = std::sqrt(height);
  return tree;
}

Tree divide(Distances distances, std::int64_t) { return diana(distances); }

struct Linkage {
  std::string_view name;
  Tree (*grow)(Distances, std::int64_t budget);
};

constexpr auto kLinkages = std::to_array<Linkage>({
    {"ward.D2", ward_on_squares},
    {"ward.D", agglomerate<ward, Chain::kAllowed>},
    {"complete", agglomerate<complete, Chain::kAllowed>},
    {"average", agglomerate<average, Chain::kAllowed>},
    {"mcquitty", agglomerate<mcquitty, Chain::kAllowed>},
    {"single", agglomerate<single, Chain::kAllowed>},
    {"median", agglomerate<median, Chain::kNotAllowed>},
    {"centroid", agglomerate<centroid, Chain::kNotAllowed>},
    {"diana", divide},
});

}  // namespace

Tree grow_tree(Distances distances, std::string_view linkage, std::int64_t search_budget) {
  in_chunks(distances, [](std::span<double> values) {
    bool in_range = true;
    // The searches would never end on NaN, and Ward's sums overflow past this.
    for (const double distance : values) in_range &= std::abs(distance) < 1e140;
    require(in_range, "A tree needs a finite distance between every two samples.");
  });
  return find_method(kLinkages, linkage, "linkage").grow(std::move(distances), search_budget);
}

Tree grow_tree(Distances distances, std::string_view linkage) {
  const std::int64_t n = distances.samples();
  return grow_tree(std::move(distances), linkage, std::max<std::int64_t>(4 * n * n, 50'000'000));
}

}  // namespace cohortree
