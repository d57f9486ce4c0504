#pragma once

#include <vector>

#include "base/segment.h"
#include "character/character.h"

namespace sinew {

/// A joint that can take weight, and the segment that stands for it.
struct Bone {
  int joint = 0;
  Segment segment;
};

/// The bone of every joint but a floor root, in the joints' order. A floor root is a root as low as any joint,
/// whose child is up in the body, with legs that come back down: its bone runs through the air between them.
std::vector<Bone> deformingBones(const Body& body);

}  // namespace sinew
