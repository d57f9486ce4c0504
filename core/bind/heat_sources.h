#pragma once

#include <span>
#include <vector>

#include "bind/bones.h"
#include "voxel/nearest_sources.h"

namespace sinew {

/// The bone that warms a vertex.
struct HeatSource {
  int joint = 0;
  int tiedJoint = 0;     ///< Another that is just as near, as on a mirror plane; otherwise `joint` again.
  double distance = 0;   ///< In model units, lengthened for a bone that the vertex faces or must go round to reach.
  bool reached = false;  ///< Whether any path through the volume comes to the vertex.
};

/// One for each vertex of `surface`, which is welded and wound outward. `paths` are numbered as in `bones`.
std::vector<HeatSource> findHeatSources(const Mesh& surface, std::span<const Bone> bones, const Grid& grid,
                                        const NearestSources& paths, int threads);

}  // namespace sinew
