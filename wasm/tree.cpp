#include "core/tree/tree.hpp"

#include "wasm/expose.hpp"

namespace cohortree::wasm {
namespace {

Distances given_distances(int samples, const Doubles& values) { return {samples, values}; }
Distances copy_distances(const Distances& distances) { return distances.copy(); }

}  // namespace

EMSCRIPTEN_BINDINGS(tree) {
  expose_handle<Distances>();
  expose<given_distances>("givenDistances");
  expose<copy_distances>("copyDistances");
  expose<make_tree>("makeTree");
  expose<cut_tree>("cutTree");
}

}  // namespace cohortree::wasm
