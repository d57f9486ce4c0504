#include "fit/subject.h"

#include <algorithm>
#include <format>

#include "base/bounds.h"

namespace sinew {

Subject subjectOf(const PreparedMesh& prepared, std::optional<int> figure) {
  const Proxy& proxy = prepared.proxy();
  const Figures& figures = prepared.figures();
  const int chosen = figure.value_or(0);
  if (chosen < 0 || chosen >= figures.count) {
    throw Error(ErrorCode::BadInput, "There is no figure {}: the model has {}.", chosen + 1LL,
                figures.count == 1 ? "only one" : std::to_string(figures.count));
  }

  Subject subject{{}, {{}, proxy.pieceCount}, {}, figures.count, {}};
  std::vector<bool> others(proxy.pieceOf.size());
  for (std::uint32_t node = 0; node < others.size(); ++node) {
    others[node] = figures.ofPiece[proxy.pieceOf[node]] != chosen;
    if (others[node]) continue;
    subject.nodes.push_back(node);
    subject.pieces.pieceOf.push_back(proxy.pieceOf[node]);
  }
  subject.mesh = without(proxy.mesh, others);

  if (const auto count = static_cast<int>(std::ranges::count(figures.ofPiece, Figures::kScenery)); count > 0) {
    subject.warnings.push_back(
        {"scenery", count, "A floor, a backdrop or a faraway piece was taken for scenery, and stays on the root."});
  }
  if (figures.count > 1 && !figure) {
    subject.warnings.push_back(
        {"several-figures", figures.count,
         std::format("The model has {} figures. The largest was rigged; choose another by its number.",
                     figures.count)});
  }
  return subject;
}

Mesh LabelledMesh::less(bool (*dropped)(Label, bool)) const {
  std::vector<bool> gone(mesh.positions.size());
  for (std::size_t v = 0; v < gone.size(); ++v) gone[v] = dropped(surface.labels[v], surface.loose[v]);
  Mesh rest = without(mesh, gone);
  const bool enough =
      !rest.triangles.empty() && boundsOf(rest.positions).longestSide() > boundsOf(mesh.positions).longestSide() / 5;
  return enough ? rest : mesh;
}

}  // namespace sinew
