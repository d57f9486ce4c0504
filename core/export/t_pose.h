#pragma once

#include "character/character.h"

namespace sinew {

/// A humanoid bound anew in a T: arms and fingers straight out with the palms down, legs straight down, and the feet
/// as level and as high as they were. Its spine, collar bones and thumbs keep their shape. See `boundInPose`.
Character inTPose(Character character);

}  // namespace sinew
