#pragma once

#include <vector>

#include "character/character.h"
#include "motion/poser.h"

namespace sinew {

/// The pose that brings a humanoid from however it was modelled to one stance: hips and shoulders square, the trunk
/// near upright, legs straight down on flat feet, and arms straight down with the palms in and the thumbs forward.
/// `body` is in upright space.
std::vector<JointPose> neutralStance(const Body& body, const UprightRig& rig);

/// The body as if it had been modelled in `pose`.
Body remodelled(Body body, std::span<const JointPose> pose);

}  // namespace sinew
