#pragma once

#include "anatomy/anatomy.h"
#include "rig/clip.h"

namespace sinew {

/// With left and right swapped. Each limb is aimed as its twin was, so a rig that was bound unevenly is mirrored too. A
/// joint with no twin, such as a prop's, moves against its parent as it did.
Clip mirroredClip(const Rig& rig, const Clip& clip);

}  // namespace sinew
