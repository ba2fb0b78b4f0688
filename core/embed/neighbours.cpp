#include "core/embed/neighbours.hpp"

#include "core/base/errors.hpp"
#include "core/linalg/panels.hpp"

namespace cohortree {

NeighbourSearch::NeighbourSearch(int samples, int count)
    : count_(std::min(count, samples - 1)), filled_(samples), bars_(samples, kInfinity) {
  require(count >= 1, "Ask for at least one neighbour.");
  candidates_.resize(checked_length(std::int64_t{2} * count_ * samples));
}

void NeighbourSearch::admit(int sample, int candidate, double distance) {
  Candidate* const own = &candidates_[2 * count_ * sample];
  own[filled_[sample]++] = {distance, candidate};
  if (filled_[sample] < 2 * count_) return;
  std::nth_element(own, own + count_ - 1, own + 2 * count_);
  bars_[sample] = own[count_ - 1].first;
  filled_[sample] = count_;
}

[[gnu::noinline]] void NeighbourSearch::offer_later(int sample, const double* distances) {
  for (int j = sample + 1, n = length(bars_); j < n; ++j) {
    offer(sample, j, distances[j]);
    offer(j, sample, distances[j]);
  }
}

Sparse NeighbourSearch::finish() {
  Sparse neighbours;
  for (int sample = 0; sample < length(filled_); ++sample) {
    require(filled_[sample] >= count_, "Nearest neighbours need finite distances between the samples.");
    const auto own = std::span(candidates_).subspan(2 * count_ * sample, filled_[sample]);
    std::ranges::sort(own);
    for (const auto& [distance, neighbour] : own.first(count_)) neighbours.add(neighbour, distance);
    neighbours.end_row();
  }
  return neighbours;
}

Sparse nearest_neighbours(const Distances& distances, int count) {
  const int n = distances.samples();
  NeighbourSearch search(n, count);
  for (int i = 0; i < n; ++i) search.offer_later(i, distances.after(i));
  return search.finish();
}

Sparse nearest_neighbours(const Matrix& points, int count) {
  const int n = points.rows();
  NeighbourSearch search(n, count);
  // Two copies, so that each strip of rows meets every column and no two threads share a sample.
  const Panels rows(points), columns(points);
  parallel_ranges(n, Block::kSide, [&](int begin, int end) {
    Block block{begin, end, 0, 0, {}};
    while (block.column_end < n) {
      block.column_begin = std::exchange(block.column_end, std::min(n, block.column_end + Block::kSide));
      accumulate_block(rows, columns, block,
                       [](Lanes sum, Lanes x, Lanes y) { return sum + (x - y) * (x - y); });
      for (int i = begin; i < end; ++i)
        for (int j = block.column_begin; j < block.column_end; ++j)
          if (j != i) search.offer(i, j, block(i, j));
    }
  });
  Sparse neighbours = search.finish();
  for (double& value : neighbours.values) value = std::sqrt(value);
  return neighbours;
}

SharedNeighbours::SharedNeighbours(const Sparse& neighbours)
    : neighbours_(neighbours), followers_(transposed(neighbours)), counts_(neighbours.size()) {}

const Tally& SharedNeighbours::of(int sample) {
  counts_.clear();
  for (const int entry : neighbours_.entries(sample))
    for (const int follower : followers_.entries(neighbours_.columns[entry]))
      counts_.add(followers_.columns[follower], 1);
  return counts_;
}

}  // namespace cohortree
