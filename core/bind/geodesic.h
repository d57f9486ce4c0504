#pragma once

#include <span>

#include "base/context.h"
#include "bind/bones.h"
#include "bind/options.h"

namespace sinew {

/// Weights that fall with the square of the shortest path through the volume. In integers, so the same everywhere.
Binding bindGeodesic(const Mesh& mesh, std::span<const Bone> bones, const BindOptions& options, const Context& context);

}  // namespace sinew
