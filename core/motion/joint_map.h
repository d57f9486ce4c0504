#pragma once

#include <span>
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

/// A target joint and the source joint that drives it, or kNoJoint if it only moves with its parent.
struct JointMatch {
  int target = kNoJoint;
  int source = kNoJoint;
};

/// Links joints of like role, and those of the spine, neck, tail and fingers by their places along them.
/// The two rigs are of one kind. `corrections` outrank all that, and of two links to one joint the later holds.
std::vector<JointLink> mapJoints(const UprightRig& source, const UprightRig& target,
                                 std::span<const JointMatch> corrections);

}  // namespace sinew
