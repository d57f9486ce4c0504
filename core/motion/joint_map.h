#pragma once

#include <vector>

#include "motion/poser.h"

namespace sinew {

/// How one target joint follows the source: it turns as a blend of two source joints does, after `alignment`.
struct JointLink {
  int target = kNoJoint;
  int source = kNoJoint;
  int nextSource = kNoJoint;
  double blend = 0;  ///< From 0, all `source`, to 1, all `nextSource`.
  Quat alignment;    ///< Takes the target's bone from its own rest pose to the source's.
};

/// Links joints of like role, and those of the spine and neck by how far along them they lie.
std::vector<JointLink> mapJoints(const UprightRig& source, const UprightRig& target);

}  // namespace sinew
