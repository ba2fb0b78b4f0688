#include "core/simulate/draws.hpp"
#include "wasm/expose.hpp"

namespace cohortree::wasm {

EMSCRIPTEN_BINDINGS(simulate) {
  expose<add_noise>("addNoise");
  expose<random_orders>("randomOrders");
}

}  // namespace cohortree::wasm
