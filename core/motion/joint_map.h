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

/// A joint of a chain, and how far along the chain the middle of its bone lies, from 0 to 1.
struct Station {
  int joint;
  double along;
};

/// Links a joint to the two that stand either side of it. `from` is in order, and not empty.
JointLink linkAlong(std::span<const Station> from, Station to);

/// Links joints of like role, and those of the spine, neck, tail and fingers by their places along them.
/// The two rigs are of one kind. Of two links to one joint, the later holds.
std::vector<JointLink> mapJoints(const UprightRig& source, const UprightRig& target);

/// Puts what the user has chosen in place of those joints' links.
void correctLinks(const Skeleton& source, const Skeleton& target, std::span<const JointMatch> corrections,
                  std::vector<JointLink>& links);

}  // namespace sinew
