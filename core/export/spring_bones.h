#pragma once

#include <vector>

#include "character/character.h"

namespace sinew {

/// Soft tissue as VRM has it: a bone that swings about a point inside the body.
struct SpringBone {
  int pivot = 0;   ///< The joint that turns, and carries the tissue.
  int tail = 0;    ///< Its child, at the anchor.
  int centre = 0;  ///< The root above them, whose own travel is not to shake the tissue.
  /// VRM's `stiffness` and `dragForce`. With them the bone rings and settles as the anchor does, at 60 frames a second.
  double stiffness = 0;
  double drag = 0;
};

/// Puts two joints in place of each anchor that can move. The character must have no poses.
std::vector<SpringBone> hangSpringBones(Character& character);

}  // namespace sinew
