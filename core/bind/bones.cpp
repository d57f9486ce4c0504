#include "bind/bones.h"

#include <cmath>

#include "base/bounds.h"

namespace sinew {
namespace {

// Fractions of the mesh's height.
constexpr double kBelowTheFloor = 0.05;
constexpr double kLowestHips = 0.1;

/// Judged by the joints and not by the mesh's lowest point, which may be the tip of a sword.
bool isFloorRoot(const Body& body, double meshHeight, int root) {
  const Skeleton& skeleton = body.skeleton;
  if (skeleton.parents[root] != kNoJoint) return false;
  const auto rise = [&](int joint) {
    return body.frame.toUpright(skeleton.positions[joint] - skeleton.positions[root]).y;
  };
  bool hasLegs = false;
  for (int joint = root + 1; joint < skeleton.size(); ++joint) {
    if (!isWithin(skeleton, joint, root)) continue;
    if (rise(joint) < -kBelowTheFloor * meshHeight) return false;
    const double hips = rise(pathBelow(skeleton, root, joint).front());
    hasLegs = hasLegs || (hips > kLowestHips * meshHeight && rise(joint) < hips / 2);
  }
  return hasLegs;
}

}  // namespace

std::vector<Bone> deformingBones(const Body& body) {
  const double meshHeight = std::abs(body.frame.toUpright(boundsOf(body.mesh.positions).size()).y);
  const std::vector<Segment> segments = bonesOf(body.skeleton);
  std::vector<Bone> bones;
  for (int j = 0; j < body.skeleton.size(); ++j) {
    if (!isFloorRoot(body, meshHeight, j)) bones.push_back({j, segments[j]});
  }
  return bones;
}

}  // namespace sinew
