#pragma once

#include <vector>

#include "rig/clip.h"
#include "rig/skeleton.h"

namespace sinew {

/// A joint as a node of a scene graph: its place and orientation in its parent's axes.
struct NodeTrack {
  std::vector<Quat> rotations;     ///< One a key, each in the hemisphere of the one before.
  std::vector<Vec3> translations;  ///< One a key; none if the joint stays where it is at rest.
};

/// Every joint's node at rest, as one key. `axes` are as in JointLabels.
std::vector<NodeTrack> restNodes(const Skeleton& skeleton, const std::vector<Quat>& axes);

/// A clip in the form that glTF and three.js play. Their interpolation then equals `samplePose`.
std::vector<NodeTrack> nodeTracks(const Skeleton& skeleton, const std::vector<Quat>& axes, const Clip& clip);

}  // namespace sinew
