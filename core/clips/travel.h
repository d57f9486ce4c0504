#pragma once

// Edits of where a clip goes.

#include "anatomy/anatomy.h"
#include "rig/clip.h"

namespace sinew {

/// Without its travel along the floor, and with its sway. A path that wanders is drawn in too.
Clip heldInPlace(const Rig& rig, const Clip& clip);

/// Turned to its left about the place where it begins.
Clip turnedBy(const Rig& rig, const Clip& clip, double angleInDegrees);

/// Set out from over the origin, heading so far to the left of forward. A clip heads the way that it travels, allowing
/// for one that goes backward or sideways, or else the way that it faces at first.
Clip withHeading(const Rig& rig, const Clip& clip, double angleInDegrees);

/// For a thumbnail: every joint's position in upright space at each of `count` even moments, with no travel.
std::vector<Vec3> flipbookOf(const Rig& rig, const Clip& clip, int count);

}  // namespace sinew
