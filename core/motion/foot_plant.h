#pragma once

#include "motion/ground.h"

namespace sinew {

/// Sets the target on its floor as the source is on `ground`, and holds its feet and hands wherever the source's are
/// held, with two-bone IK. `clip` is `played` as it first comes out on the target, in upright space. The two have the
/// same limbs, and at least one foot.
void plantLimbs(const Performer& source, const Playback& played, const Ground& ground, const Performer& target,
                Clip& clip);

}  // namespace sinew
