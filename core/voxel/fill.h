#pragma once

#include "mesh/mesh.h"
#include "voxel/volume.h"

namespace sinew {

/// Makes interior the cells that a flood reached only through a hole: those that lie behind the surface, by signed
/// crossings, from at least four of the six directions. `mesh` is the volume's own, wound outward.
void fillThroughHoles(const Mesh& mesh, Volume& volume, int threads = 1);

}  // namespace sinew
