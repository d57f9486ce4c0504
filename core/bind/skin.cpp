#include "bind/skin.h"

#include <utility>

#include "base/bounds.h"
#include "mesh/strays.h"
#include "mesh/weld.h"
#include "voxel/fill.h"

namespace sinew {
namespace {

/// On a person, nodes are then about 15 mm apart: two for each bone of a finger.
constexpr std::size_t kNodeBudget = 13'000;

}  // namespace

Skin skinOf(const Mesh& mesh, int resolution, const Context& context) {
  auto [surface, weldedIndex] = weld(mesh);
  context.report(0.3);
  Skin skin{std::move(weldedIndex), proxyOf(surface, kNodeBudget, context.threads), {}, {}};
  context.report(0.7);
  const Mesh& nodes = skin.proxy.mesh;
  const Mesh body = without(nodes, findStrays(nodes));
  skin.bounds = boundsOf(body.positions);
  skin.volume = voxelise(body, resolution, context.threads);
  fillThroughHoles(body, skin.volume);
  return skin;
}

}  // namespace sinew
