#pragma once

#include <span>

#include "character/character.h"

namespace sinew {

/// The character with `pose` for its bind pose. Its skin, morphs, axes, anchors and springs go with it, and its clips
/// put every joint where they did before.
///
/// Each vertex goes to where linear blending, on the way back, returns it to its old place. So the pose that the model
/// was made in, which most motion stays near, keeps its shape.
Character boundInPose(Character character, std::span<const JointPose> pose);

}  // namespace sinew
