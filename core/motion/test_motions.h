#pragma once

#include <vector>

#include "anatomy/anatomy.h"
#include "motion/procedural_motion.h"
#include "rig/skeleton.h"

// Motions that show up a rig's faults. Each takes an upright skeleton, and ends as it began.
namespace sinew {

/// Turns the trunk, and then each ring of the limbs' joints from the body outward, both ways about each axis.
/// Last come the joints that are no part of the body, such as its hair's.
ProceduralMotion rangeOfMotion(const Skeleton& upright, const Anatomy& anatomy);

/// The keys of that motion at which a ring of the body's own joints is turned farthest.
std::vector<std::size_t> extremesOfRange(const Skeleton& skeleton, const Anatomy& anatomy);

/// Twists each of `joints` about its own bone by 160 degrees.
ProceduralMotion twistTest(const Skeleton& upright, const std::vector<int>& joints);

}  // namespace sinew
