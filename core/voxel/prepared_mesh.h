#pragma once

#include <optional>
#include <vector>

#include "mesh/figures.h"
#include "mesh/proxy.h"
#include "mesh/topology.h"
#include "mesh/weld.h"
#include "voxel/volume.h"

namespace sinew {

/// A mesh, and all that depends on it alone. Each part is made when it is first asked for, and is in the mesh's own
/// space. Asking for any refuses a mesh that has no surface. It is for one thread at a time.
class PreparedMesh {
 public:
  /// Borrows the mesh, so a plain one can be passed wherever a prepared one is wanted. `threads` changes no result.
  PreparedMesh(const Mesh& mesh, int threads = 1) : mesh_(mesh), threads_(threads) {}
  PreparedMesh(Mesh&& mesh, int threads = 1) : owned_(std::move(mesh)), mesh_(owned_), threads_(threads) {}
  PreparedMesh(const PreparedMesh&) = delete;
  PreparedMesh& operator=(const PreparedMesh&) = delete;

  /// As the user brought it.
  const Mesh& mesh() const { return mesh_; }

  const WeldedMesh& welded() const;
  /// Of the welded mesh.
  const Pieces& pieces() const;
  const Figures& figures() const;
  /// The welded mesh with about 13,000 vertices at most, so that work on it takes no longer for a dense mesh.
  const Proxy& proxy() const;
  /// The proxy's mesh less its scenery.
  const Mesh& coarseSurface() const;
  /// The coarse surface as cells, filled through its holes. It lasts until another resolution is asked for.
  const Volume& volume(int resolution) const;

  /// Call it when the borrowed mesh has been shifted, scaled or turned. It keeps its weld and its figures.
  void followPlacement();

 private:
  Mesh owned_;
  const Mesh& mesh_;
  int threads_;
  mutable std::optional<WeldedMesh> welded_;
  mutable std::optional<Pieces> pieces_;
  mutable std::optional<Figures> figures_;
  mutable std::optional<Proxy> proxy_;
  mutable std::optional<Mesh> coarseSurface_;
  mutable std::optional<Volume> volume_;
  mutable int resolution_ = 0;
};

}  // namespace sinew
