#pragma once

#include "base/vec3.h"
#include "rig/anchor.h"

namespace sinew {

/// Soft tissue advances at this rate, whatever the frame rate.
constexpr int kTicksPerSecond = 32;

/// The tissue at one anchor, in the axes that the skin there had at bind.
struct Spring {
  Vec3 offset;
  Vec3 velocity;  ///< Metres a tick.

  /// One tick. `acceleration` is the anchor's, in metres a tick squared.
  void advance(const Anchor& anchor, Vec3 acceleration) {
    velocity += offset * (-anchor.stiffness / kQ8) - velocity * (anchor.damping / kQ8) - acceleration;
    Vec3 next = offset + velocity;
    for (int axis = 0; axis < 3; ++axis) {
      if ((anchor.axisMask >> axis & 1) == 0) next[axis] = 0;
    }
    if (length(next) > anchor.maxDisplacement) next = normalized(next) * anchor.maxDisplacement;
    // Only the speed that the mask and the clamp let through is kept, so no constants can make it grow without end.
    velocity = next - offset;
    offset = next;
  }
};

}  // namespace sinew
