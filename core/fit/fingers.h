#pragma once

#include <vector>

#include "anatomy/humanoid_layout.h"
#include "mesh/mesh.h"

namespace sinew {

/// The fingers of the hand beyond `wrist`, from a grid of its own: the thumb first, and then in order away from it.
/// None for a mitten or a fist. `fingertip` is roughly the hand's far end. `body` is welded and stands as `frame` says,
/// and all the points are in upright space.
std::vector<FingerLandmarks> findFingers(const Mesh& body, Frame frame, Vec3 wrist, Vec3 fingertip);

}  // namespace sinew
