#pragma once

#include <cstdint>
#include <vector>

#include "bind/skin.h"
#include "rig/skeleton.h"

namespace sinew {

enum class JointUse : std::uint8_t {
  Deforming,
  /// As low as any joint, with a child up in the body and legs that come back down: its bone runs through the air.
  FloorRoot,
  /// An animator's handle. It floats clear of the skin, or stands apart from the body's tree on top of a joint of it.
  Control,
  /// A leaf that only says where its parent's bone ends, with next to no skin beyond it.
  EndMarker,
};

/// What each joint is for, judged by where it is. At least one deforms.
std::vector<JointUse> findJointUses(const Skeleton& skeleton, Frame frame, const Skin& skin);

}  // namespace sinew
