#pragma once

#include "rig/pose.h"

namespace sinew {

/// How many bones lie between two joints.
inline int stepsBetween(const Skeleton& skeleton, int a, int b) {
  int steps = 0;
  for (; a != b; ++steps) {
    int& later = a > b ? a : b;
    later = skeleton.parents[later];
  }
  return steps;
}

/// Where a joint takes a point of the bind pose.
inline Vec3 posedPoint(const Skeleton& skeleton, std::span<const JointPose> pose, int joint, Vec3 point) {
  return skeleton.positions[joint] + pose[joint].offset + pose[joint].rotation * (point - skeleton.positions[joint]);
}

/// One joint's pose, given its parent's in `pose`.
inline JointPose composed(const Skeleton& skeleton, int joint, const Articulation& own,
                          std::span<const JointPose> pose) {
  const int parent = skeleton.parents[joint];
  if (parent == kNoJoint) return {own.rotation, own.shift};
  const Vec3 bone = skeleton.positions[joint] - skeleton.positions[parent];
  return {pose[parent].rotation * own.rotation,
          pose[parent].offset + pose[parent].rotation * (bone + own.shift) - bone};
}

}  // namespace sinew
