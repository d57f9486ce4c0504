#pragma once

#include <optional>

#include "motion/hand_posture.h"
#include "rig/clip.h"

namespace sinew {

/// With the fingers of one of a humanoid's hands, or of both, held in a shape throughout, however they were bound.
Clip withHandShape(const Rig& rig, const Clip& clip, HandShape shape, std::optional<Side> side);

}  // namespace sinew
