#pragma once

#include "anatomy/anatomy.h"
#include "rig/clip.h"

namespace sinew {

/// A clip whose last pose is its first, reached at the speed at which that is left. It keeps its travel, along a
/// straightened path. With `cut`, it is first trimmed to the stretch whose ends are most alike. A loop is left alone.
Clip looped(const Rig& rig, const Clip& clip, bool cut);

}  // namespace sinew
