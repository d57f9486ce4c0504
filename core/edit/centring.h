#pragma once

#include "mesh/mesh.h"
#include "rig/skeleton.h"
#include "voxel/volume.h"

namespace sinew {

/// What is under a pointer.
struct Pointing {
  Vec3 point;
  Vec3 sight;        ///< The direction in which it is seen.
  double slack = 0;  ///< Metres from that line that are still under the pointer.
};

/// Where a joint belongs that was dragged there: halfway through the limb on the line of sight, and in a round limb as
/// near to the middle of its cross-section as the slack allows. Where that flesh is more than the joint's own limb,
/// as when a head or a shield touches it, it keeps to the depth of its bones. Where the line misses the flesh, or meets
/// only some that the drag cannot have reached, it goes to the point itself. `volume` is the mesh's.
Vec3 centredInFlesh(const Mesh& mesh, const Volume& volume, const Skeleton& skeleton, int joint,
                    const Pointing& pointing);

}  // namespace sinew
