#pragma once

#include <span>
#include <vector>

#include "base/scalar.h"
#include "character/character.h"
#include "rig/skinning.h"

namespace sinew {

/// Enough to show linear blending's collapse, and short of the half turn where the way round is in doubt.
constexpr double kTestTwist = degrees(160);

/// The worst that a joint's *blend ring* suffers: the vertices that it and its parent each move by a fifth or more.
struct Squeeze {
  double girth = 1;        ///< Their mean distance from the two bones, over the same at bind.
  double determinant = 1;  ///< The smallest of their blended matrices'.
};

struct Squeezes {
  Squeeze linear;
  Squeeze dualQuaternion;
};

struct JointDeformation {
  int joint = 0;
  Squeezes twisted;  ///< With this joint alone turned by kTestTwist about its own bone.
  Squeezes inClips;  ///< At up to 240 keys, evenly spread; 1 if there are no clips.
};

/// For each joint that has a blend ring.
std::vector<JointDeformation> measureDeformation(const Body& body, std::span<const Clip> clips);

std::vector<Vec3> posedVertices(const Body& body, std::span<const JointPose> pose, Blending blending);

}  // namespace sinew
