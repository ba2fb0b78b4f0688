#include "core/pathways/network.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "core/base/errors.hpp"

namespace cohortree {

Network::Network(const Links& links) {
  require(links.nodes >= 0 && links.from.size() == links.to.size(), "Every link needs two ends.");
  const auto each_direction = [&](auto visit) {
    for (int i = 0; i < length(links.from); ++i) {
      const int from = links.from[i], to = links.to[i];
      require(std::min(from, to) >= 0 && std::max(from, to) < links.nodes, "A link leaves the network.");
      if (from == to) continue;
      visit(from, to);
      visit(to, from);
    }
  };
  starts_.assign(links.nodes + 1, 0);
  each_direction([&](int from, int) { ++starts_[from + 1]; });
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  neighbours_.resize(starts_.back());
  Ints ends = starts_;
  each_direction([&](int from, int to) { neighbours_[ends[from]++] = to; });

  int kept = 0;
  for (int node = 0; node < links.nodes; ++node) {
    const int begin = std::exchange(starts_[node], kept);
    std::sort(neighbours_.begin() + begin, neighbours_.begin() + ends[node]);
    for (int i = begin; i < ends[node]; ++i)
      if (i == begin || neighbours_[i] != neighbours_[kept - 1]) neighbours_[kept++] = neighbours_[i];
  }
  starts_.back() = kept;
  neighbours_.resize(kept);
  neighbours_.shrink_to_fit();
}

Network Network::induced(const Ints& nodes) const {
  Links links{length(nodes)};
  for (int i = 0; i < length(nodes); ++i)
    for (const int neighbour : neighbours(nodes[i])) {
      const auto found = std::lower_bound(nodes.begin(), nodes.begin() + i, neighbour);
      if (*found != neighbour) continue;
      links.from.push_back(i);
      links.to.push_back(static_cast<int>(found - nodes.begin()));
    }
  return Network(links);
}

}  // namespace cohortree
