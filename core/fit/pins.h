#pragma once

#include <span>

#include "mesh/mesh.h"
#include "rig/skeleton.h"

namespace sinew {

struct Pin {
  int joint = 0;
  Vec3 position;
};

/// Refuses a place that no pin or marker can have.
void requirePlace(Vec3 position);

/// Puts the pinned joints where they are told to be. Those between a pin and the next fork or end take a share of its
/// move, and keep their places across the limb.
Skeleton withPins(Skeleton skeleton, const Mesh& body, std::span<const Pin> pins, int threads);

}  // namespace sinew
