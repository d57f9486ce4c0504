#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "anatomy/tetrapod.h"

namespace sinew {

enum class HandShape : std::uint8_t { Relaxed, Open, Fist, Grip, Point, ThumbsUp, Peace };

/// Each finger joint and its rotation against its parent, parents first.
using HandPosture = std::vector<std::pair<int, Quat>>;

/// However its fingers were bound. The skeleton is in upright space. Every shape lists the same joints.
HandPosture postureOf(const Skeleton& skeleton, const Hand& hand, Side side, HandShape shape);

}  // namespace sinew
