#pragma once

#include <span>
#include <vector>

#include "base/segment.h"
#include "bind/joint_uses.h"
#include "rig/skeleton.h"

namespace sinew {

/// A joint that can take weight, and a segment that stands for it.
struct Bone {
  int joint = 0;
  Segment segment;

  bool operator==(const Bone&) const = default;
};

/// One for each deforming joint, in order: to the average of its children that are no controls, or a single point.
std::vector<Bone> deformingBones(const Skeleton& skeleton, std::span<const JointUse> uses);

/// The bone nearest to `point` in a straight line; the first, of several as near.
const Bone& nearestBone(std::span<const Bone> bones, Vec3 point);

}  // namespace sinew
