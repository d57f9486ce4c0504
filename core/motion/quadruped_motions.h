#pragma once

#include "character/character.h"
#include "motion/procedural_motion.h"

namespace sinew {

/// `body` must outlive the set.
MotionSet quadrupedMotionSet(const Body& body, const MotionOptions& options);

}  // namespace sinew
