#include "core/modules/modules.hpp"

#include "wasm/expose.hpp"

namespace cohortree::wasm {

EMSCRIPTEN_BINDINGS(modules) {
  expose<detect_modules>("detectModules");
  expose<summarise_modules>("summariseModules");
}

}  // namespace cohortree::wasm
