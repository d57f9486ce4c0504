#pragma once

// A clip whose poses hold each joint's Articulation, its turn and shift against its parent. In that form most joints
// barely change, and rounding one stretches no bone, so it packs small.

#include <vector>

#include "rig/clip.h"

namespace sinew {

/// With its keys at `times`. Each rotation is in the hemisphere of the one before.
Clip articulatedAt(const Skeleton& skeleton, const Clip& clip, const std::vector<double>& times);

/// The way back. Rotations need not be of unit length.
Clip composedClip(const Skeleton& skeleton, Clip articulated);

}  // namespace sinew
