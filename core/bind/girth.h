#pragma once

#include <span>
#include <vector>

#include "bind/bones.h"
#include "mesh/proxy.h"

namespace sinew {

/// For each bone, the distance within which `share` of the skin nearest to it lies, by area; 0 if none is nearest.
std::vector<double> girthsOf(const Proxy& proxy, std::span<const Bone> bones, double share);

}  // namespace sinew
