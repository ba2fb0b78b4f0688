#include "core/stats/corrections.hpp"
#include "core/subgroups/associations.hpp"
#include "core/subgroups/heatmap.hpp"
#include "core/subgroups/layer_agreement.hpp"
#include "core/subgroups/stability.hpp"
#include "core/subgroups/validation.hpp"
#include "wasm/expose.hpp"

namespace cohortree::wasm {

EMSCRIPTEN_BINDINGS(subgroups) {
  expose<default_min_size>("defaultMinSize");
  expose<valid_splits>("validSplits");
  expose<test_outcomes>("testOutcomes");
  expose<test_layer_agreement>("testLayerAgreement");
  expose<bonferroni>("bonferroni");
  expose<correct>("correct");
  expose<clustered_heatmap>("clusteredHeatmap");
  expose<add_resamples>("addResamples");
  expose<send_down_tree>("sendDownTree");
  expose<same_direction>("sameDirection");
}

}  // namespace cohortree::wasm
