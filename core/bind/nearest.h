#pragma once

#include <span>

#include "base/context.h"
#include "bind/bones.h"
#include "bind/options.h"

namespace sinew {

/// The control method: all of a vertex's weight on its nearest joint.
Binding bindNearest(const Mesh& mesh, std::span<const Bone> bones, const Context& context);

}  // namespace sinew
