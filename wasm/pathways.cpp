#include "core/pathways/scores.hpp"
#include "wasm/expose.hpp"

namespace cohortree::wasm {
namespace {

int count_links(const Links& links) { return Network(links).link_count(); }

}  // namespace

EMSCRIPTEN_BINDINGS(pathways) {
  expose<score_pathways>("scorePathways");
  expose<score_pathways_like>("scorePathwaysLike");
  expose<scorable_genes>("scorableGenes");
  expose<count_links>("countLinks");
}

}  // namespace cohortree::wasm
