#pragma once

#include "anatomy/anatomy.h"
#include "rig/clip.h"

namespace sinew {

/// One clip and then another, overlapping by `seconds`. The second goes on from where the first has got to, and the way
/// that it faces. A gait comes in at the moment that is most like the first clip, so that the steps keep time.
Clip crossFaded(const Rig& rig, const Clip& first, const Clip& second, double seconds);

}  // namespace sinew
