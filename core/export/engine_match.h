#pragma once

#include <span>
#include <vector>

#include "anatomy/tetrapod.h"
#include "export/engine_tables.h"

namespace sinew {

/// How one joint of an engine's figure is found in a humanoid. In upright space.
struct MatchedJoint {
  int source = kNoJoint;  ///< The humanoid's own joint, if it has one for this.
  Vec3 position;          ///< In the humanoid as it is bound.
  Quat turn;              ///< From there into the figure's rest pose.
};

/// One for each joint of `figure`. Limbs and fingers turn to point as the figure's do. The trunk, the head and the
/// collar bones keep their shape, and the feet stay level.
std::vector<MatchedJoint> matchFigure(std::span<const EngineJoint> figure, const Rig& rig, const Tetrapod& roles);

}  // namespace sinew
