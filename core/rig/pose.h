#pragma once

#include <span>

#include "base/quat.h"
#include "base/vec3.h"
#include "rig/skeleton.h"

namespace sinew {

/// How a joint bound at `b` has moved, in model space: it takes a point `x` to `D (x - b) + b + dt`.
struct JointPose {
  Quat rotation;  ///< D
  Vec3 offset;    ///< dt, in metres.
};

/// How a joint has moved against its parent, in the axes that model space had at bind.
struct Articulation {
  Quat rotation;  ///< A = conj(D_parent) D
  Vec3 shift;     ///< How far it has left the end of its parent's bone, in metres. Zero keeps the bone's length.
};

/// Takes a pose apart, joint by joint.
void articulate(const Skeleton& skeleton, std::span<const JointPose> pose, std::span<Articulation> out);

/// Puts a pose together, parents first, by turning each bind vector. The inverse of `articulate`.
void compose(const Skeleton& skeleton, std::span<const Articulation> articulations, std::span<JointPose> out);

}  // namespace sinew
