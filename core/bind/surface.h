#pragma once

#include <span>

#include "base/context.h"
#include "bind/joint_uses.h"
#include "bind/options.h"

namespace sinew {

/// Baran and Popovic's bone heat: the nearest bone warms each node, and each piece of the surface is solved alone.
Binding bindSurface(const Skin& skin, const Skeleton& skeleton, Frame frame, std::span<const JointUse> uses,
                    int maxInfluences, const Context& context);

}  // namespace sinew
