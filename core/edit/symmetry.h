#pragma once

#include <vector>

#include "base/frame.h"
#include "rig/skeleton.h"

namespace sinew {

/// How a skeleton's two sides answer to each other.
struct Symmetry {
  Vec3 normal;                ///< Of the mirror plane: the character's left.
  double offset = 0;          ///< The plane's distance from the origin, along that.
  std::vector<int> partners;  ///< For each joint: its twin, itself if it is on the plane, or kNoJoint.

  Vec3 reflectedVector(Vec3 v) const { return v - normal * (2 * dot(v, normal)); }
  Vec3 reflected(Vec3 point) const { return reflectedVector(point) + normal * (2 * offset); }
};

/// From places and the tree alone. Twins of twins pair even in a skeleton that is posed unevenly.
Symmetry findSymmetry(const Skeleton& skeleton, Frame frame);

/// Every joint's position once `joint` is at `target` and its twin has moved the mirrored way. A joint on the plane
/// stays on it.
std::vector<Vec3> movedInMirror(const Skeleton& skeleton, Frame frame, int joint, Vec3 target);

}  // namespace sinew
