#pragma once

#include <span>

#include "bind/bones.h"
#include "bind/options.h"
#include "voxel/nearest_sources.h"
#include "voxel/volume.h"

namespace sinew {

/// Seeds each bone in the volume and finds every cell's nearest, numbered as in `bones`.
/// Fills in what `report` says of the grid and of projected joints.
NearestSources findBonePaths(const Volume& volume, std::span<const Bone> bones, BindReport& report);

}  // namespace sinew
