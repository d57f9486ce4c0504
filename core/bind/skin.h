#pragma once

#include <cstdint>
#include <span>

#include "base/bounds.h"
#include "voxel/prepared_mesh.h"

namespace sinew {

/// What binding borrows from a prepared mesh.
struct Skin {
  Skin(const PreparedMesh& prepared, int resolution)
      : weldedIndex(prepared.welded().weldedIndex),
        proxy(prepared.proxy()),
        volume(prepared.volume(resolution)),
        bounds(boundsOf(prepared.coarseSurface().positions)) {}

  std::span<const std::uint32_t> weldedIndex;  ///< For each vertex of the mesh, its place in `proxy.embedding`.
  const Proxy& proxy;
  const Volume& volume;
  Bounds bounds;  ///< Stray pieces are in neither this nor the volume.

  double size() const { return bounds.longestSide(); }
};

}  // namespace sinew
