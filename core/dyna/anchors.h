#pragma once

#include "character/character.h"

namespace sinew {

/// The chest's constants, which any other soft tissue starts from too.
constexpr Anchor kSoftTissue{.position = {},
                             .stiffness = 60,
                             .damping = 100,
                             .falloff = 256,
                             .axisMask = 7,
                             .stiffnessStep = 25,
                             .dampingStep = 16};

constexpr int kFirmestLevel = 3;
constexpr int kBounciestLevel = -4;

/// The weights of the skin nearest to a point.
Influences carrierOf(const Body& body, Vec3 point);

/// New soft tissue at a point, of a size to suit the body. Its side is that of the mirror plane on which it lies.
Anchor anchorAt(const Body& body, Vec3 point);

/// Each level above 0 adds both steps, and each below takes one step from the damping. The travel goes with them, since
/// a run drives tissue of any firmness as far as it may go.
Anchor atFirmness(Anchor anchor, int level);

}  // namespace sinew
