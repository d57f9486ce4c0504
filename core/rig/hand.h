#pragma once

#include <vector>

#include "rig/skeleton.h"

namespace sinew {

/// The fingers that hang from a wrist, each from its knuckle outward: the thumb first, and then in order away from it.
/// None, unless there are two or more.
std::vector<std::vector<int>> findFingerChains(const Skeleton& skeleton, int wrist);

}  // namespace sinew
