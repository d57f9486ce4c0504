#pragma once

#include "anatomy/anatomy.h"
#include "motion/procedural_motion.h"

namespace sinew {

/// An idle, and a walk, flap, swim or slither as the upright skeleton's chains allow. `sign` is 1, or -1 to mirror.
MotionSet creatureMotionSet(const Skeleton& upright, const std::vector<Chain>& chains, double sign);

}  // namespace sinew
