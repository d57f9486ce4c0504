#pragma once

#include "voxel/volume.h"

namespace sinew {

/// Joins islands of solid cells that lie within `gapCells` of one another, as the parts of a robot do, by a thread
/// of cells. Then empties all but the largest, so that every solid cell can reach every other.
void keepMainland(Volume& volume, int gapCells);

}  // namespace sinew
