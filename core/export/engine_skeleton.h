#pragma once

#include <vector>

#include "character/character.h"
#include "export/engine_tables.h"

namespace sinew {

struct EngineCharacter {
  Character character;
  std::vector<int> merged;      ///< The joints that it had, and that the engine's skeleton has no place for.
  std::vector<int> sources;     ///< For each joint, the one that it was, or kNoJoint.
  std::vector<Quat> posedAxes;  ///< The axes that each joint's own came to in the rest pose, before the engine's.
};

/// A humanoid with an engine's own joints, in the order of its table, bound in its rest pose and with exactly its axes
/// there. So one set of rotations poses every such character alike.
///
/// Its clips put each joint that it had where they did before. After the engine's come the joints of its attachments,
/// and any other branch that moves some skin.
EngineCharacter onEngineSkeleton(Character character, Engine engine);

/// For a VRM animation: only the bones of `humanBonesOf`, upright and in a T with no axes, and their clips.
Character asAvatarMotion(Character character);

}  // namespace sinew
