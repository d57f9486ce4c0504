#pragma once

#include <vector>

#include "anatomy/humanoid_layout.h"
#include "mesh/mesh.h"

namespace sinew {

/// The fingers of the hand beyond `wrist`, from a grid of its own: the thumb first, and then in order away from it.
/// None for a mitten or a fist. `body` is welded and upright, and `fingertip` is roughly the hand's far end.
std::vector<FingerLandmarks> findFingers(const Mesh& body, Vec3 wrist, Vec3 fingertip);

}  // namespace sinew
