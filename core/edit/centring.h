#pragma once

#include "mesh/mesh.h"
#include "rig/skeleton.h"
#include "voxel/volume.h"

namespace sinew {

/// Where a joint belongs that was dragged to `point`, as seen along `sight`: halfway through the flesh on that line,
/// and in a round limb also in the middle of its cross-section. Where the line misses the flesh, at `point` itself.
/// `volume` is the mesh's.
Vec3 centredInFlesh(const Mesh& mesh, const Volume& volume, const Skeleton& skeleton, int joint, Vec3 point,
                    Vec3 sight);

}  // namespace sinew
