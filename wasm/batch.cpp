#include "core/batch/check.hpp"
#include "core/prepare/columns.hpp"
#include "wasm/expose.hpp"

namespace cohortree::wasm {

EMSCRIPTEN_BINDINGS(batch) {
  expose<check_batches>("checkBatches");
  expose<present_rows>("presentRows");
}

}  // namespace cohortree::wasm
