#pragma once

#include <vector>

#include "mesh/topology.h"

namespace sinew {

/// For each vertex of a welded mesh, whether it is on a piece that lies far from the body, such as a forgotten cube.
/// The body is the piece with the most detail, and all that it reaches by gaps of under a fifth of its growing size.
std::vector<bool> findStrays(const Mesh& mesh, const Pieces& pieces);

/// The mesh less the vertices that are true in `dropped`, and less their triangles.
Mesh without(const Mesh& mesh, const std::vector<bool>& dropped);

}  // namespace sinew
