#pragma once

#include <vector>

#include "base/segment.h"
#include "voxel/volume.h"

namespace sinew {

/// The solid cells that a segment passes through, from its start to its end.
std::vector<CellIndex> solidCellsOn(const Volume& volume, const Segment& segment);

/// The solid cell nearest to a segment; the first, of several as near.
CellIndex nearestSolidCell(const Volume& volume, const Segment& segment);

/// The square of the distance from `point` to the segment from `a` to `b`, in lattice units, to within rounding.
std::int64_t squaredDistance(const LatticePoint& a, const LatticePoint& b, const LatticePoint& point);

}  // namespace sinew
