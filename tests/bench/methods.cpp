// Times embeddings and clusterers on one thread, as methods.R does, and prints JSON.
// Arguments: a file of doubles, row by row; its rows; its columns; how many runs; the methods.

#include <emscripten.h>

#include <cstdio>
#include <fstream>
#include <map>

#include "core/cluster/kernel_kmeans.hpp"
#include "core/cluster/louvain.hpp"
#include "core/cluster/mixture.hpp"
#include "core/cluster/pam.hpp"
#include "core/cluster/spectral.hpp"
#include "core/distance/distance.hpp"
#include "core/embed/pca.hpp"
#include "core/embed/tsne.hpp"
#include "core/embed/umap.hpp"
#include "core/tree/diana.hpp"

using namespace cohortree;

namespace {

constexpr int kMostClusters = 6;

// Each returns its objective, or 0 where R's is not comparable.
using Methods = std::map<std::string, std::function<double()>>;

double sum_over_k(const std::function<double(int)>& objective) {
  double sum = 0;
  for (int k = 2; k <= kMostClusters; ++k) sum += objective(k);
  return sum;
}

double run_kmeans(const Matrix& points, Random& random) {
  const Kmeans kmeans(points);
  return sum_over_k([&](int k) { return kmeans.fit(k, {}, random).sum_of_squares; });
}

double run_mixtures(const Matrix& points) {
  const Mixtures mixtures(points);
  return sum_over_k([&](int k) { return mixtures.fit(k, {}).bic; });
}

double cpu_seconds() {
  return 1e-6 * emscripten_run_script_int("{ const { user, system } = process.cpuUsage(); user + system }");
}

void print_time(const std::string& name, int runs, const std::function<double()>& method) {
  double seconds = kInfinity, objective = 0;
  for (int run = 0; run < runs; ++run) {
    const double start = cpu_seconds();
    objective = method();
    seconds = std::min(seconds, cpu_seconds() - start);
  }
  std::printf(R"({"name": "%s", "seconds": %g, "objective": %.12g})"
              "\n",
              name.c_str(), seconds, objective);
}

}  // namespace

int main(int count, char** arguments) {  // NOLINT(bugprone-exception-escape)
  Matrix data(std::stoi(arguments[2]), std::stoi(arguments[3]));
  std::ifstream(arguments[1], std::ios::binary)
      .read(reinterpret_cast<char*>(data.data()), data.size() * sizeof(double));
  const Matrix fifty = principal_components(data, 50).scores, eight = fifty.leftCols(8),
               two = fifty.leftCols(2);
  const Distances distances = compute_distances(eight, "euclidean");
  Random random(1);
  const Methods methods = {
      {"pca", [&] { return principal_components(data, 8).variances.back(); }},
      {"kmeans-2", [&] { return run_kmeans(two, random); }},
      {"kmeans-8", [&] { return run_kmeans(eight, random); }},
      {"kmeans-50", [&] { return run_kmeans(fifty, random); }},
      {"kmeans-all", [&] { return run_kmeans(data, random); }},
      {"mixtures-2", [&] { return run_mixtures(two); }},
      {"mixtures-8", [&] { return run_mixtures(eight); }},
      {"mixtures-50", [&] { return run_mixtures(fifty); }},
      {"diana", [&] { return diana(distances).height.back(); }},
      {"pam", [&] { return sum_over_k([&](int k) { return pam(distances, k).total_distance; }); }},
      {"louvain", [&] { return neighbour_communities(distances, {}, random).modularity; }},
      {"spectral",
       [&] {
         const Spectral spectral(distances, kMostClusters);
         return sum_over_k([&](int k) { return spectral.fit(k, random), 0; });
       }},
      {"kernel-kmeans",
       [&] {
         const KernelKmeans kernel_kmeans(linear_kernel(data), "spectral", kMostClusters);
         return sum_over_k([&](int k) { return kernel_kmeans.fit(k, {}, random), 0; });
       }},
      {"umap", [&] { return umap(fifty, {}, random), 0; }},
      {"tsne", [&] { return tsne(fifty, {}, random), 0; }},
  };
  for (int i = 5; i < count; ++i) print_time(arguments[i], std::stoi(arguments[4]), methods.at(arguments[i]));
}
