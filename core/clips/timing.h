#pragma once

// Edits of when a clip's poses come.

#include "anatomy/anatomy.h"
#include "rig/clip.h"

namespace sinew {

/// The part between two moments, in seconds, with its own keys and one at each end. `to` may lie past the clip's end.
Clip trimmed(const Skeleton& skeleton, const Clip& clip, double from, double to);

/// At 2 it takes half as long.
Clip atSpeed(const Skeleton& skeleton, const Clip& clip, double factor);

/// Last pose first. A loop sets out from where it did, and travels the other way.
Clip reversed(const Rig& rig, const Clip& clip);

}  // namespace sinew
