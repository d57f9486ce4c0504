#pragma once

#include "fit/centre_lines.h"
#include "fit/subject.h"

namespace sinew {

/// The points of a labelled surface that are on its tail, if there are enough of them to be one.
std::vector<Vec3> tailSkinOf(const LabelledMesh& body);

/// The centre line from `base` to whichever of `skin` is the longest way from it through the flesh, however it curls.
Polyline traceTail(const VoxelBody& voxels, Vec3 base, std::span<const Vec3> skin);

/// The joints that begin each of several equal bones along a line.
Polyline bonesAlong(const Polyline& line, double longestBone, int fewest);

}  // namespace sinew
