// Prints, in GFLOP/s, the most that 128-bit WebAssembly arithmetic can do here and what the Gram kernel does.

#include <chrono>
#include <cstdio>

#include "core/base/random.hpp"
#include "core/linalg/gram.hpp"

using namespace cohortree;

namespace {

// Independent multiplications and additions in equal numbers, with nothing loaded or stored.
constexpr int kChains = 6, kSteps = 100'000;

[[gnu::noinline]] double register_loop(double one) {
  Lanes products[kChains], sums[kChains];
  const Lanes operand{one, one * one};
  for (int c = 0; c < kChains; ++c) products[c] = sums[c] = operand + both_lanes(c);
  for (int step = 0; step < kSteps; ++step) {
#pragma GCC unroll 24
    for (int c = 0; c < 4 * kChains; ++c) {
      products[c % kChains] *= operand;
      sums[c % kChains] += operand;
    }
  }
  Lanes total{};
  for (int c = 0; c < kChains; ++c) total += products[c] + sums[c];
  return sum_lanes(total);
}

template <class Work>
double best_rate(int runs, double flops, Work work) {
  double best = 0;
  for (int run = 0; run < runs; ++run) {
    const auto start = std::chrono::steady_clock::now();
    work();
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    best = std::max(best, flops / taken.count() / 1e9);
  }
  return best;
}

// Packing included. The triangle of n rows takes n (n + 1) p operations.
double gram_rate(int rows, int columns) {
  Random random(1);
  Matrix data(rows, columns);
  for (double& value : std::span(data.data(), data.size())) value = random.uniform();
  return best_rate(3, rows * (rows + 1.0) * columns, [&] {
    const Panels panels(data);
    for_each_product_block(panels, panels, [](const Block&) {});
  });
}

}  // namespace

int main() {  // NOLINT(bugprone-exception-escape)
  volatile double one = 1, sink = 0;
  const double peak = best_rate(20, 100 * 16.0 * kChains * kSteps, [&] {
    for (int call = 0; call < 100; ++call) sink = register_loop(one);
  });
  std::printf(R"({"peak": %f, "2000": %f, "5000": %f})", peak, gram_rate(2000, 2000), gram_rate(5000, 1000));
  std::puts("");
  return sink > 0 ? 0 : 1;
}
