#pragma once

#include <array>

#include "character/character.h"

namespace sinew {

/// Each is kNoJoint if the face has none.
struct Face {
  std::array<int, 2> eyes{kNoJoint, kNoJoint};  ///< By Side.
  int jaw = kNoJoint;
};

/// Finds a pair of eyeballs in the head of an upright character that has axes and no poses: separate round pieces, each
/// the other's mirror image. If there is one, the eyes and the jaw get joints and weights, unless they have them.
Face rigFace(Character& character, int head);

}  // namespace sinew
