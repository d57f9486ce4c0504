#include "edit/revised_mesh.h"

#include <algorithm>
#include <utility>

#include "base/bounds.h"
#include "mesh/triangle_tree.h"

namespace sinew {
namespace {

constexpr std::size_t kSamples = 500;
/// Of the old mesh's longest side.
constexpr double kMatchingGap = 0.03;

/// The median distance from a mesh's vertices to the tree's surface, up to `reach`.
double gapTo(const TriangleTree& tree, const Mesh& mesh, double reach) {
  std::vector<double> gaps;
  for (std::size_t v = 0; v < mesh.positions.size(); v += 1 + mesh.positions.size() / kSamples) {
    const auto hit = tree.nearest(mesh.positions[v], reach, 1);
    gaps.push_back(hit ? distance(hit->point.position, mesh.positions[v]) : reach);
  }
  std::ranges::sort(gaps);
  return gaps[gaps.size() / 2];
}

Character placedBy(const Filing& filing, const Character& model) {
  const auto& [stance, filed, placed] = filing;
  Character character = standUpright(model, stance);
  std::vector<Vec3>& positions = character.body.mesh.positions;
  const Vec3 first = placed + stance.frame.toUpright(model.body.mesh.positions.front() - filed) * stance.metresPerUnit;
  const Vec3 shift = first - positions.front();
  for (Vec3& position : positions) position += shift;
  return character;
}

}  // namespace

RevisedMesh layOver(const Character& revised, const Stance& found, const Body& old, const Filing& filing) {
  requireSurface(revised.body.mesh);
  requireSurface(old.mesh);
  const TriangleTree tree(old.mesh, std::vector<std::uint32_t>(old.mesh.triangles.size()));
  const double size = boundsOf(old.mesh.positions).longestSide();

  RevisedMesh best{placedBy(filing, revised), filing};
  double least = gapTo(tree, best.character.body.mesh, size);
  Character stood = standUpright(revised, found);
  if (const double gap = gapTo(tree, stood.body.mesh, size); gap < least / 2) {
    best.filing = {found, revised.body.mesh.positions.front(), stood.body.mesh.positions.front()};
    best.character = std::move(stood);
    least = gap;
  }
  best.character.body.anatomy.upright = old.anatomy.upright;
  best.matches = least <= kMatchingGap * size;
  return best;
}

}  // namespace sinew
