#pragma once

#include <optional>
#include <span>
#include <vector>

#include "rig/clip.h"
#include "rig/humanoid.h"
#include "rig/pose.h"

namespace sinew {

/// A humanoid's skeleton in upright space, where motion is made.
struct UprightRig {
  Skeleton skeleton;
  Humanoid roles;

  UprightRig(const Skeleton& inModelSpace, Humanoid humanoid)
      : skeleton(toUpright(inModelSpace, humanoid.frame)), roles(std::move(humanoid)) {}

  Vec3 at(int joint) const { return skeleton.positions[joint]; }
  Vec3 at(int joint, std::span<const JointPose> pose) const { return at(joint) + pose[joint].offset; }
  Vec3 upperBone(const Limb& limb) const { return at(limb.lower) - at(limb.upper); }
  Vec3 lowerBone(const Limb& limb) const { return at(limb.end) - at(limb.lower); }
  double legLength() const {
    return (lengthOf(skeleton, roles.legs[Left]) + lengthOf(skeleton, roles.legs[Right])) / 2;
  }

  /// How far the point between the hip joints has moved.
  Vec3 hipsOffset(std::span<const JointPose> pose) const {
    return midpoint(pose[roles.legs[Left].upper].offset, pose[roles.legs[Right].upper].offset);
  }
};

/// World rotations from bind for some joints; the others move with their parents.
using Turns = std::vector<std::optional<Quat>>;

/// Composes `turns` on the rig's own bind vectors, so that no bone's length changes, and moves the roots so that
/// the hips end up `hipsOffset` from their place at bind.
void strikePose(const UprightRig& rig, const Turns& turns, Vec3 hipsOffset, std::span<JointPose> out);

/// What any motion may have done to it on its way onto a rig.
struct MotionOptions {
  bool inPlace = false;  ///< Takes out the steady part of its travel along the floor, and keeps the sway.
  bool mirror = false;   ///< Swaps left and right.
};

/// Takes a clip from the rig's upright space to its model space, held in place if asked.
Clip finishClip(const UprightRig& rig, Clip clip, bool inPlace);

}  // namespace sinew
