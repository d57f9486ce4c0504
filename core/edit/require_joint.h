#pragma once

#include "base/error.h"
#include "rig/skeleton.h"

namespace sinew {

/// Refuses a number that is not one of a valid skeleton's joints.
inline void requireJoint(const Skeleton& skeleton, int joint) {
  if (joint < 0 || joint >= skeleton.size())
    throw Error(ErrorCode::BadInput, "There is no joint {}; the skeleton has {}.", joint, skeleton.size());
}

}  // namespace sinew
