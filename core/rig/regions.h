#pragma once

#include <cstdint>
#include <vector>

#include "rig/skeleton.h"
#include "rig/tetrapod.h"

namespace sinew {

enum class Region : std::uint8_t { Trunk, Head, LeftArm, RightArm, LeftLeg, RightLeg };

/// For each joint, whether it moves that part of a humanoid. Collar bones and pelvic bones count as trunk.
std::vector<bool> jointsOf(Region region, const Skeleton& skeleton, const Tetrapod& humanoid);

Region regionOf(int joint, const Skeleton& skeleton, const Tetrapod& humanoid);

constexpr Region armOn(Side side) { return side == Left ? Region::LeftArm : Region::RightArm; }
constexpr Region legOn(Side side) { return side == Left ? Region::LeftLeg : Region::RightLeg; }

}  // namespace sinew
