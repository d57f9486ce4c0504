#pragma once

#include "base/quat.h"
#include "base/vec3.h"

namespace sinew {

/// World rotations from bind.
struct TwoBoneTurns {
  Quat upper;
  Quat lower;
};

/// Turns two bones, given as they lie at bind in upright space, so that they span `span`, or as much of it as their
/// lengths allow. The joint between them bends toward +Z once turned by `heading`, as a knee does.
TwoBoneTurns solveTwoBones(Vec3 upperBone, Vec3 lowerBone, Vec3 span, Quat heading);

}  // namespace sinew
