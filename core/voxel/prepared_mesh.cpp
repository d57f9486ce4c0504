#include "voxel/prepared_mesh.h"

#include <algorithm>
#include <utility>

#include "mesh/strays.h"
#include "voxel/fill.h"

namespace sinew {
namespace {

/// On a person, nodes are then about 15 mm apart: two for each bone of a finger.
constexpr std::size_t kNodeBudget = 13'000;

}  // namespace

const WeldedMesh& PreparedMesh::welded() const {
  if (welded_) return *welded_;
  requireSurface(mesh());
  return welded_.emplace(weld(mesh()));
}

const Pieces& PreparedMesh::pieces() const { return pieces_ ? *pieces_ : pieces_.emplace(findPieces(welded().mesh)); }

const std::vector<bool>& PreparedMesh::strays() const {
  return strays_ ? *strays_ : strays_.emplace(findStrays(welded().mesh));
}

const Mesh& PreparedMesh::surface() const {
  if (!std::ranges::contains(strays(), true)) return welded().mesh;
  return withoutStrays_ ? *withoutStrays_ : withoutStrays_.emplace(without(welded().mesh, strays()));
}

const Proxy& PreparedMesh::proxy() const {
  return proxy_ ? *proxy_ : proxy_.emplace(proxyOf(welded().mesh, kNodeBudget, threads_));
}

const Mesh& PreparedMesh::coarseSurface() const {
  return coarseSurface_ ? *coarseSurface_ : coarseSurface_.emplace(without(proxy().mesh, findStrays(proxy().mesh)));
}

const Volume& PreparedMesh::volume(int resolution) const {
  if (volume_ && resolution_ == resolution) return *volume_;
  volume_.reset();
  Volume made = voxelise(coarseSurface(), resolution, threads_);
  fillThroughHoles(coarseSurface(), made);
  resolution_ = resolution;
  return volume_.emplace(std::move(made));
}

void PreparedMesh::followPlacement() {
  withoutStrays_.reset();
  proxy_.reset();
  coarseSurface_.reset();
  volume_.reset();
  if (!welded_) return;
  welded_->takePositions(mesh_);
  requireSurface(welded_->mesh);
}

}  // namespace sinew
