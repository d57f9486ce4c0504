#pragma once

#include "rig/clip.h"

namespace sinew {

/// A change to one joint at every key, which carries all that hangs from it. Axes are those of model space at bind.
struct JointOffset {
  int joint = kNoJoint;
  Vec3 turn{};       ///< A rotation vector in degrees, whose axes move with the joint.
  double twist = 0;  ///< Degrees about its own bone.
  Vec3 move{};       ///< Metres, along axes that move with its parent.
};

Clip withOffset(const Skeleton& skeleton, Clip clip, const JointOffset& offset);

}  // namespace sinew
