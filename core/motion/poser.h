#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "anatomy/tetrapod.h"
#include "rig/clip.h"
#include "rig/pose.h"

namespace sinew {

/// A humanoid's or a quadruped's skeleton in upright space, where motion is made.
struct UprightRig {
  Skeleton skeleton;
  Tetrapod roles;

  UprightRig(const Skeleton& inModelSpace, Tetrapod tetrapod)
      : skeleton(toUpright(inModelSpace, tetrapod.frame)), roles(std::move(tetrapod)) {}

  Vec3 at(int joint) const { return skeleton.positions[joint]; }
  Vec3 at(int joint, std::span<const JointPose> pose) const { return at(joint) + pose[joint].offset; }
  Vec3 upperBone(const Limb& limb) const { return at(limb.lower) - at(limb.upper); }
  Vec3 lowerBone(const Limb& limb) const { return at(limb.end) - at(limb.lower); }

  /// The limbs that it stands on: left and right, and the hind ones first.
  std::vector<Limb> feet() const;
  /// The joint of a limb that is planted: an ankle, or a paw.
  int soleOf(const Limb& limb) const { return roles.onAllFours && limb.tip != kNoJoint ? limb.tip : limb.end; }
  /// From the hip to that joint, along the bones.
  double legLength() const;

  /// How far the point between the hip joints has moved.
  Vec3 hipsOffset(std::span<const JointPose> pose) const {
    return midpoint(pose[roles.legs[Left].upper].offset, pose[roles.legs[Right].upper].offset);
  }
};

/// World rotations from bind for some joints; the others move with their parents.
using Turns = std::vector<std::optional<Quat>>;

/// Composes `turns` on the skeleton's own bind vectors, so that no bone's length changes. The roots stay in place.
void turnJoints(const Skeleton& skeleton, const Turns& turns, std::span<JointPose> out);

/// The same, and moves the roots so that the hips end up `hipsOffset` from their place at bind. A foot that hangs from
/// a control is carried to the end of its leg.
void strikePose(const UprightRig& rig, const Turns& turns, Vec3 hipsOffset, std::span<JointPose> out);

/// Turns a chain evenly from `first` at its start to `last` at its end.
void turnAlong(std::span<const int> chain, Quat first, Quat last, Turns& turns);

/// What any motion may have done to it on its way onto a rig.
struct MotionOptions {
  bool inPlace =
      false;  ///< Takes out its root motion, the steady part of its travel along the floor, and keeps the sway.
  bool mirror = false;  ///< Swaps left and right.
  double armSpace = 0;  ///< Degrees, from -30 to 45, that the arms are held farther out than the body needs.
  // These vary a generated motion. Each is from -1 to 1.
  double energy = 0;   ///< From weary to lively.
  double stride = 0;   ///< From short steps to long.
  double posture = 0;  ///< From slouched to proud.
};

/// Refuses a number outside its range.
void validate(const MotionOptions& options);

/// Takes a clip from upright space to the model's, held in place if asked. The travel is measured between `hips`.
Clip finishClip(Clip clip, Frame frame, std::array<int, 2> hips, bool inPlace);

inline Clip finishClip(const UprightRig& rig, Clip clip, bool inPlace) {
  return finishClip(std::move(clip), rig.roles.frame, {rig.roles.legs[Left].upper, rig.roles.legs[Right].upper},
                    inPlace);
}

}  // namespace sinew
