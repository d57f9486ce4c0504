#pragma once

#include <vector>

#include "anatomy/anatomy.h"

namespace sinew {

/// Axes for joints that have none, in the form of JointLabels, and as engines expect them.
///
/// +Y runs along the bone, and a root has the character's own axes. Along a spine, a leg or a tail, +X is the
/// character's left, so they bend about X. Along an arm or a wing, +Z is forward. A right joint's Y and Z are mirror
/// images of the left one's.
std::vector<Quat> engineAxes(const Skeleton& skeleton, const Anatomy& anatomy);

}  // namespace sinew
