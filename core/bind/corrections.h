#pragma once

// Where the nearest bone is not the one that an artist would choose.

#include <span>
#include <vector>

#include "anatomy/anatomy.h"
#include "bind/diffusion.h"

namespace sinew {

/// A patch of skin that a bone warms from much farther off than its own flesh is, and that is cut off from that flesh,
/// goes to the joints around it: the thigh beside a hand, or a big head's cheek over an arm.
std::vector<HeatSource> withoutIslands(const Proxy& proxy, const Skeleton& skeleton, std::vector<HeatSource> sources);

/// Leaves a humanoid's skull, with its face, eyes and teeth, to the head and the joints beneath that.
void stiffenSkull(const Skin& skin, const Rig& rig, std::span<TopWeights> heats);

}  // namespace sinew
