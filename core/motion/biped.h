#pragma once

#include <array>
#include <functional>

#include "motion/biped_arm.h"
#include "motion/physique.h"
#include "motion/procedural_motion.h"
#include "motion/skin_hull.h"

namespace sinew {

/// What a humanoid does at one moment, in upright space. Rotations are the world's, from its neutral stance.
struct BipedPose {
  Vec3 hips;  ///< From their place in that stance.
  Quat pelvis;
  Quat chest;
  Quat head;
  std::array<FootState, 2> feet;
  std::array<double, 2> kneesOut{};  ///< Radians.
  std::array<ArmPose, 2> arms;
  double sway = 0;  ///< Where its tail and wings are in their swing, in cycles.
  double wingBeat = degrees(3);
  double lying = 0;  ///< How far the trunk rests on the floor, from 0 to 1.
  double droop = 0;  ///< Likewise for the head and arms.
};

using BipedPoses = std::function<BipedPose(double phase)>;

/// Makes a bound humanoid strike BipedPoses, however it was modelled. It must outlive its motions.
class Biped {
 public:
  Biped(const Body& modelled, const MotionOptions& chosen);

  /// Raises or lowers the hips of a whole motion, as high as they can ride with each ankle in reach at every key.
  ProceduralMotion riding(double seconds, bool loops, const BipedPoses& poseAt) const;
  /// With the hips measured from where it stands, and lowered whenever a foot on the floor would be out of reach.
  ProceduralMotion standing(double seconds, bool loops, const BipedPoses& poseAt) const;

  /// Relaxed, on both feet.
  BipedPose stand() const;
  /// A foot rocked by `radians` onto its ball, or if negative its heel, turned on its ball, and then moved.
  FootState footing(Side side, double radians, Vec3 move = {}, double turn = 0) const;
  bool holdsProp(Side side) const { return arms_[side].holdsProp; }

  UprightRig rig;  ///< In the neutral stance.
  MotionOptions options;
  Physique physique;
  double leg = 0;

 private:
  Turns turnTrunk(const BipedPose& pose) const;
  Turns strikeBody(const BipedPose& pose, std::span<JointPose> out) const;
  ArmAim aimArm(Side side, const BipedPose& pose, std::span<const JointPose> joints) const;
  std::array<double, 2> openingsToClear(const BipedPose& pose) const;
  void strike(const BipedPose& pose, const BipedPose& earlier, std::array<double, 2> openings,
              std::span<JointPose> out) const;
  double headroom(const BipedPose& pose, double raisedFeetExcused) const;
  BipedPose inManner(BipedPose pose) const;
  ProceduralMotion performed(double seconds, bool loops, const BipedPoses& poseAt) const;

  std::vector<JointPose> neutral_;  ///< From the body as it was modelled.
  std::vector<BipedArm> arms_;
  std::vector<Chain> wings_;
  std::vector<Collider> capsules_;  ///< Of all but the arms.
  SkinHull trunk_;
  std::vector<SkinHull> loose_;  ///< What hangs from the trunk and falls to the floor with it.
};

}  // namespace sinew
