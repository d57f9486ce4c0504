#pragma once

#include <span>

#include "base/context.h"
#include "bind/bones.h"
#include "bind/options.h"

namespace sinew {

/// The joint whose bone is nearest to `point` in a straight line; the lowest, of several as near.
int nearestJoint(std::span<const Bone> bones, Vec3 point);

/// The control method: all of a vertex's weight on its nearest joint.
Binding bindNearest(const Mesh& mesh, std::span<const Bone> bones, const Context& context);

}  // namespace sinew
