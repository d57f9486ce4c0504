#pragma once

// Clips in the form that engines play.

#include "character/character.h"

namespace sinew {

/// Keys the first joint anew with only the hips' travel along the floor and their heading, which an engine hands to the
/// character's controller. It keeps still in a clip that goes nowhere. Every other joint moves as it did.
void moveRoot(const Rig& rig, Clip& clip);

/// The same for every clip. Any skin on the first joint goes to a new one, which moves as that did.
Character withRootMotion(Character character);

/// With a key at each frame. It lasts the nearest whole number of them, and begins and ends in the poses that it did.
Clip atFrameRate(const Skeleton& skeleton, const Clip& clip, double framesPerSecond);

}  // namespace sinew
