#include "core/compare/grid.hpp"
#include "core/compare/solution.hpp"
#include "core/evaluate/consensus.hpp"
#include "core/evaluate/search.hpp"
#include "wasm/expose.hpp"
#include "wasm/layers.hpp"

namespace cohortree::wasm {

template <>
struct Convert<ScoresListener> {
  using Finished = std::vector<PipelineScores>;

  static std::string type() { return "(finished: " + Convert<Finished>::type() + ") => boolean"; }
  static ScoresListener read(const val& listener) {
    return [listener](const Finished& finished) {
      return listener(Convert<Finished>::write(finished)).as<bool>();
    };
  }
};

namespace {

Matrix embed_dataset(const DatasetValues& values, const Embedding& embedding,
                     const EmbeddingOptions& options) {
  return embed_whole(Dataset(values, "euclidean"), embedding, options);
}

}  // namespace

EMSCRIPTEN_BINDINGS(compare) {
  expose<draw_resamples>("drawResamples");
  expose<given_resamples>("givenResamples");
  expose<run_grid>("runGrid");
  expose<embed_dataset>("embedDataset");
  expose<describe_solution>("describeSolution");
  expose<consensus_image>("consensusImage");
  expose<test_after_search>("testAfterSearch");
}

}  // namespace cohortree::wasm
