#pragma once

#include <cstdint>
#include <vector>

#include "mesh/mesh.h"

namespace sinew {

/// A mesh's surface as the algorithms want it, and the way back to the user's vertices.
struct WeldedMesh {
  Mesh mesh;
  std::vector<std::uint32_t> weldedIndex;  ///< For each vertex of the input.

  /// Puts each vertex where the first of those that it was welded from is.
  void takePositions(const Mesh& input);
};

/// Merges coincident vertices, drops doubled and collapsed triangles, and winds each patch one way.
WeldedMesh weld(const Mesh& mesh, int threads = 1);

/// A unit normal for each vertex, the same on both sides of a seam. Where the faces cancel it is +Y.
std::vector<Vec3> seamlessNormals(const Mesh& mesh);

}  // namespace sinew
