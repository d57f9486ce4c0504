#pragma once

#include <array>

#include "character/character.h"
#include "motion/footstep.h"
#include "motion/poser.h"

namespace sinew {

/// What a skeleton alone cannot tell a gait, measured from the skin in upright space.
struct Physique {
  std::array<FootShape, 2> feet;
  std::array<double, 2> armSpread{};  ///< Radians out from hanging straight down at which an arm clears the body.
};

Physique measurePhysique(const Body& body, const UprightRig& rig);

}  // namespace sinew
