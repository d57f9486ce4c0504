#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "anatomy/tetrapod.h"
#include "fit/figure.h"
#include "voxel/distance_field.h"

namespace sinew {

struct ArmFit {
  Vec3 shoulder;
  Vec3 elbow;
  Vec3 wrist;
  Vec3 fingertip;
  std::vector<CellIndex> cells;  ///< From the fingertips to the armpit.
};

/// What to make of a limb's end that reaches forward: it may be a sword, or a bent arm.
enum class ForwardReach : std::uint8_t { IsAProp, IsAnArm };

/// Traces one arm of an upright figure from its fingertips to the trunk. `fromBelly` measures paths from the middle
/// of the lower trunk. Nothing, if no limb stands clear of the trunk on that side.
std::optional<ArmFit> fitArm(const Figure& figure, const DistanceField& fromBelly, Side side, ForwardReach reach);

}  // namespace sinew
