#include "core/prepare/profile.hpp"
#include "core/prepare/projection.hpp"
#include "core/prepare/steps.hpp"
#include "wasm/expose.hpp"

namespace cohortree::wasm {

EMSCRIPTEN_BINDINGS(prepare) {
  expose<prepare_layer>("prepareLayer");
  expose<prepare_like>("prepareLike");
  expose<profile_values>("profileValues");
  expose<count_values>("countValues");
  expose<project_samples>("projectSamples");
}

}  // namespace cohortree::wasm
