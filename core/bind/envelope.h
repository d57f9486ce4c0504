#pragma once

#include <span>

#include "base/context.h"
#include "bind/bones.h"
#include "bind/options.h"

namespace sinew {

/// Each bone pulls by its own falloff and strength, in a straight line. `proxy` is that of the mesh.
Binding bindEnvelopes(const Mesh& mesh, int jointCount, const Proxy& proxy, std::span<const Bone> bones,
                      const BindOptions& options, const Context& context);

}  // namespace sinew
