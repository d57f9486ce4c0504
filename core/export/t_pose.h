#pragma once

#include <cstdint>

#include "character/character.h"

namespace sinew {

enum class Reposing : std::uint8_t { Whole, ThumbsAndFeet };

/// A humanoid bound anew in a T: arms and fingers straight out with the palms down, thumbs level and half way
/// to the front, legs straight down, and the feet pointing ahead, as level and as high as they were. Its spine and
/// collar bones keep their shape. See `boundInPose`.
Character inTPose(Character character, Reposing what = Reposing::Whole);

}  // namespace sinew
