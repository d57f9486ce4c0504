#pragma once

#include <cstdint>
#include <vector>

#include "mesh/mesh.h"

namespace sinew {

/// The connected pieces of a mesh, numbered in the order of their first vertices.
struct Pieces {
  std::vector<std::uint32_t> pieceOf;  ///< For each vertex.
  std::uint32_t count = 0;
};

Pieces findPieces(const Mesh& mesh);

/// Drops collapsed triangles, and all but the first of those over the same three vertices. Then winds every patch one
/// way: outward if it is closed, and otherwise the way that most of its area already goes. Patches end at edges that do
/// not have exactly two triangles.
void mendTriangles(Mesh& mesh, int threads);

}  // namespace sinew
