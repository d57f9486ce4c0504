#pragma once

#include "character/character.h"
#include "motion/procedural_motion.h"

namespace sinew {

/// What its chains allow: a walk, flap, swim or slither, an idle, and what a fight needs. `body` must outlive the set.
MotionSet creatureMotionSet(const Body& body, const MotionOptions& options);

}  // namespace sinew
