#include "rig/anchor.h"

#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "base/limits.h"
#include "base/reach.h"

namespace sinew {

void validate(std::span<const Anchor> anchors) {
  checkLimit(anchors.size(), kLimits.anchors, "soft-tissue anchors");
  for (std::size_t i = 0; i < anchors.size(); ++i) {
    const Anchor& a = anchors[i];
    const bool finite = isFinite(a.position) && std::isfinite(a.maxDisplacement + a.radius);
    const bool inRange = a.side >= -1 && a.side <= 1 && a.axisMask <= 7 && std::min(a.maxDisplacement, a.radius) >= 0 &&
                         std::min({a.stiffness, a.damping, a.falloff, a.axisMask, a.stiffnessStep, a.dampingStep}) >= 0;
    if (!finite || !inRange) throw Error(ErrorCode::BadInput, "Soft-tissue anchor {} has a field out of range.", i);
    checkReach(a.position);
    checkReach({a.maxDisplacement, a.radius, 0});
  }
}

}  // namespace sinew
