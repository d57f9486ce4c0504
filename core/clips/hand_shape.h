#pragma once

#include <cstdint>
#include <optional>

#include "anatomy/anatomy.h"
#include "rig/clip.h"

namespace sinew {

enum class HandShape : std::uint8_t { Relaxed, Open, Fist, Grip, Point, ThumbsUp, Peace };

/// With the fingers of one of a humanoid's hands, or of both, held in a shape throughout, however they were bound.
Clip withHandShape(const Rig& rig, const Clip& clip, HandShape shape, std::optional<Side> side);

}  // namespace sinew
