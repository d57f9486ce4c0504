#pragma once

#include <vector>

#include "motion/procedural_motion.h"
#include "rig/skeleton.h"

// Motions that show up a rig's faults. Each takes an upright skeleton, and ends as it began.
namespace sinew {

/// Turns the trunk, and then each ring of the limbs' joints from the body outward, both ways about each axis.
ProceduralMotion rangeOfMotion(const Skeleton& upright);

/// Twists each of `joints` about its own bone by 160 degrees.
ProceduralMotion twistTest(const Skeleton& upright, const std::vector<int>& joints);

}  // namespace sinew
