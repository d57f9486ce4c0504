#pragma once

#include <vector>

#include "anatomy/anatomy.h"
#include "rig/clip.h"

namespace sinew {

/// When one foot is down.
struct FootContacts {
  int joint = kNoJoint;         ///< Its ankle or paw.
  std::vector<double> seconds;  ///< In pairs: each landing and the lift that follows it. Both are times of keys.
};

/// For each foot: left and right, and the hind ones first; or for a creature, in the order of its leg chains. A body
/// with no legs gives none. A foot that slides along the floor, as in a clip played in place, is down.
std::vector<FootContacts> footContacts(const Rig& rig, const Clip& clip);

}  // namespace sinew
