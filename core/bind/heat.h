#pragma once

#include <vector>

#include "base/context.h"
#include "bind/bones.h"
#include "bind/options.h"

namespace sinew {

/// Paths through the volume decide which bone warms each vertex, and that heat then spreads over the surface.
Binding bindHeat(const Mesh& mesh, const Skeleton& skeleton, std::vector<Bone> bones, const BindOptions& options,
                 const Context& context);

}  // namespace sinew
