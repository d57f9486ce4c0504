#pragma once

#include <array>
#include <functional>

#include "motion/physique.h"
#include "motion/procedural_motion.h"

namespace sinew {

/// An arm against the chest, in radians from hanging just clear of the body.
struct ArmPose {
  double swing = 0;  ///< Forward.
  double raise = 0;  ///< Out to the side.
  double elbow = degrees(12);
  double turn = 0;  ///< About the upper arm, so that the forearm bends outward and not forward.
};

/// What a humanoid does at one moment, in upright space. Rotations are the world's, from bind.
struct BipedPose {
  Vec3 hips;  ///< From their place at bind.
  Quat pelvis;
  Quat chest;
  Quat head;
  std::array<FootState, 2> feet;
  std::array<ArmPose, 2> arms;
  double tail = 0;  ///< Where it is in its sway, in cycles.
};

/// Makes a bound humanoid strike BipedPoses.
class Biped {
 public:
  Biped(const Body& body, UprightRig upright);

  /// Raises or lowers the hips of a whole motion, as high as they can ride with each ankle in reach at every key.
  ProceduralMotion riding(double seconds, bool loops, const std::function<BipedPose(double)>& poseAt) const;
  /// With the hips as high as they are when it stands.
  ProceduralMotion standing(double seconds, bool loops, const std::function<BipedPose(double)>& poseAt) const;

  /// Both feet flat where they rest.
  BipedPose stand() const;
  /// A foot rocked up onto its ball by `radians`, and then moved.
  FootState onBall(Side side, double radians, Vec3 move = {}) const;

  UprightRig rig;
  Physique physique;  ///< With feet that rest wide apart brought in under the hips.
  double leg;

 private:
  Turns turnTrunk(const BipedPose& pose) const;
  void turnArm(Side side, const BipedPose& pose, Turns& turns) const;
  void strike(const BipedPose& pose, std::span<JointPose> out) const;
  double headroom(const BipedPose& pose) const;
  ProceduralMotion lifted(double seconds, bool loops, const std::function<BipedPose(double)>& poseAt,
                          double lift) const;
};

}  // namespace sinew
