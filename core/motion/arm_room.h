#pragma once

#include "motion/performer.h"

namespace sinew {

/// Swings each of a humanoid's arms out towards its side by the least angle that takes it out of the body's bulk, and
/// then by `armSpace` radians more. `clip` is in upright space.
void makeRoomForArms(const Performer& target, double armSpace, Clip& clip);

/// Where the source's hands are together, brings the target's as near, whatever the width of its shoulders.
void joinHands(const Performer& source, const Playback& played, const Performer& target, Clip& clip);

}  // namespace sinew
