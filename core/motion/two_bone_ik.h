#pragma once

#include "base/quat.h"
#include "base/vec3.h"

namespace sinew {

struct TwoBoneTurns {
  Quat upper;
  Quat lower;
};

/// A knee that locks straight snaps, so a leg is asked to span at most this share of its length.
constexpr double kLongestReach = 0.998;

/// The rotations that make two bones span `span`, or as much of it as their lengths allow. The joint between them
/// bends towards `span` x `hinge`: for a hanging leg and a hinge of +X, forward.
TwoBoneTurns solveTwoBones(Vec3 upperBone, Vec3 lowerBone, Vec3 span, Vec3 hinge);

/// How far `top` must be lowered for `foot` to be within `reach` of it; negative if it could be raised.
double dropToReach(Vec3 top, Vec3 foot, double reach);

}  // namespace sinew
