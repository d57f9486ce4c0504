#pragma once

#include "motion/poser.h"

namespace sinew {

/// Finds when the source's feet are planted, and holds the target's there with two-bone IK, lowering its hips where a
/// leg would fall short. `clip` is `played` as it first comes out on the target. Both are in upright space.
void plantFeet(const UprightRig& source, const Clip& played, const UprightRig& target, Clip& clip);

}  // namespace sinew
