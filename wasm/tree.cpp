#include "core/tree/tree.hpp"

#include "core/distance/distance.hpp"
#include "core/tree/linkage.hpp"
#include "wasm/expose.hpp"

namespace cohortree::wasm {
namespace {

Distances given_distances(int samples, const Doubles& values) { return {samples, values}; }
Distances copy_distances(const Distances& distances) { return distances.copy(); }
Doubles distance_values(const Distances& distances) {
  return {distances.values().begin(), distances.values().end()};
}
Distances distances_of(const Matrix& data, const std::string& name) { return compute_distances(data, name); }
Tree use_up_for_tree(Distances& distances, const std::string& linkage) {
  return grow_tree(std::move(distances), linkage);
}

}  // namespace

EMSCRIPTEN_BINDINGS(tree) {
  expose_handle<Distances>();
  expose<given_distances>("givenDistances");
  expose<copy_distances>("copyDistances");
  expose<distances_of>("computeDistances");
  expose<distance_values>("distanceValues");
  expose<scale_to_weight>("scaleToWeight");
  expose<add_distances>("addDistances");
  expose<use_up_for_tree>("useUpForTree");
  expose<make_tree>("makeTree");
  expose<cut_tree>("cutTree");
}

}  // namespace cohortree::wasm
