#pragma once

#include <cstdint>
#include <vector>

#include "base/bounds.h"
#include "base/context.h"
#include "mesh/proxy.h"
#include "voxel/volume.h"

namespace sinew {

/// What binding works out from a mesh before it looks at any skeleton.
struct Skin {
  std::vector<std::uint32_t> weldedIndex;  ///< For each vertex of the mesh, its place in `proxy.embedding`.
  Proxy proxy;
  Volume volume;  ///< Filled through its holes.
  Bounds bounds;  ///< Stray pieces are in neither this nor the volume.

  double size() const { return bounds.longestSide(); }
};

Skin skinOf(const Mesh& mesh, int resolution, const Context& context);

}  // namespace sinew
