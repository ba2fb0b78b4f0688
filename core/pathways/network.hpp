#pragma once

#include <span>

#include "core/base/numbers.hpp"

namespace cohortree {

// Link i joins nodes from[i] and to[i], in no direction.
struct Links {
  int nodes = 0;
  Ints from;
  Ints to;
};

// A simple, undirected, unweighted graph.
class Network {
 public:
  // Self-loops and repeated links are ignored.
  explicit Network(const Links& links);

  int size() const { return length(starts_) - 1; }
  int link_count() const { return length(neighbours_) / 2; }
  int degree(int node) const { return starts_[node + 1] - starts_[node]; }

  // Ascending.
  std::span<const int> neighbours(int node) const {
    return {neighbours_.data() + starts_[node], static_cast<std::size_t>(degree(node))};
  }

  // The links among `nodes`, which are ascending. Node i of the result is nodes[i].
  Network induced(const Ints& nodes) const;

 private:
  Ints starts_;
  Ints neighbours_;
};

}  // namespace cohortree
