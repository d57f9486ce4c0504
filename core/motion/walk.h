#pragma once

#include "character/character.h"
#include "motion/poser.h"
#include "rig/clip.h"

namespace sinew {

/// One looping cycle of a walk, made for a bound humanoid's own proportions. docs/motion.md gives the method.
Clip generateWalk(const Body& body, const MotionOptions& options);

}  // namespace sinew
