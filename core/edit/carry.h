#pragma once

// Takes what was made for one skeleton over to an edited one. `sources` has, for each joint of the edited skeleton,
// the joint that it was, or kNoJoint if it is new. A joint that is nobody's source has been removed.

#include <span>
#include <vector>

#include "rig/clip.h"
#include "rig/weights.h"

namespace sinew {

/// Each joint turns against its parent as it did, and also as its removed ancestors did. A new joint does not turn.
std::vector<Clip> carryClips(std::span<const Clip> clips, const Skeleton& before, const Skeleton& after,
                             std::span<const int> sources);

/// A removed joint's weight goes to its nearest ancestor that is left, or else to the joint nearest to it.
std::vector<Influences> carryWeights(std::span<const Influences> weights, const Skeleton& before, const Skeleton& after,
                                     std::span<const int> sources);

}  // namespace sinew
