#include "voxel/prepared_mesh.h"

#include <algorithm>
#include <utility>

#include "base/parallel.h"
#include "voxel/fill.h"

namespace sinew {
namespace {

/// On a person, nodes are then about 15 mm apart: two for each bone of a finger.
constexpr std::size_t kNodeBudget = 13'000;

}  // namespace

const WeldedMesh& PreparedMesh::welded() const {
  if (welded_) return *welded_;
  requireSurface(mesh());
  return welded_.emplace(weld(mesh(), threads_));
}

const Pieces& PreparedMesh::pieces() const { return pieces_ ? *pieces_ : pieces_.emplace(findPieces(welded().mesh)); }

const Figures& PreparedMesh::figures() const {
  return figures_ ? *figures_ : figures_.emplace(findFigures(welded().mesh, pieces()));
}

const Proxy& PreparedMesh::proxy() const {
  if (proxy_) return *proxy_;
  const Mesh& whole = welded().mesh;
  VertexPatches patches;
  inParallel(threads_, {[&] { patches = vertexPatches(whole); }, [&] { figures(); }});
  const std::vector<bool> scenery = figures().sceneryAmong(pieces().pieceOf);
  return proxy_.emplace(proxyOf(whole, patches, pieces(), scenery, kNodeBudget, threads_));
}

const Mesh& PreparedMesh::coarseSurface() const {
  if (coarseSurface_) return *coarseSurface_;
  return coarseSurface_.emplace(without(proxy().mesh, figures().sceneryAmong(proxy().pieceOf)));
}

const Volume& PreparedMesh::volume(int resolution) const {
  if (volume_ && resolution_ == resolution) return *volume_;
  volume_.reset();
  Volume made = voxelise(coarseSurface(), resolution, threads_);
  fillThroughHoles(coarseSurface(), made, threads_);
  resolution_ = resolution;
  return volume_.emplace(std::move(made));
}

void PreparedMesh::followPlacement() {
  proxy_.reset();
  coarseSurface_.reset();
  volume_.reset();
  if (!welded_) return;
  welded_->takePositions(mesh_);
  requireSurface(welded_->mesh);
}

}  // namespace sinew
