#pragma once

#include <array>
#include <functional>

#include "motion/poser.h"
#include "motion/procedural_motion.h"
#include "motion/skin_hull.h"

namespace sinew {

struct PawPose {
  Vec3 position;
  double yaw = 0;
  double pastern = 0;  ///< Radians that the bone above the paw tips forward from how it stands.
  double curl = 0;     ///< Likewise for the paw itself.
  double splay = 0;    ///< Radians that the knee or elbow rolls outward.
};

/// What a quadruped does at one moment, in upright space. Rotations are the world's, from bind.
struct QuadrupedPose {
  Vec3 hips;  ///< From their place at bind.
  Quat pelvis;
  Quat chest;
  Quat head;
  std::array<PawPose, 4> paws;  ///< In the order of `UprightRig::feet`.
  double tailLift = 0;          ///< Radians, at its tip; negative tucks it.
  double tailSweep = 0;         ///< Radians to either side, at its tip.
  double tailCycles = 0;
  double tailAside = 0;          ///< Radians to its left.
  double ears = 0;               ///< Radians forward.
  double neck = 0;               ///< Radians that it is lowered, without tipping the head.
  double wingBeat = degrees(3);  ///< In time with the tail.
  double lying = 0;              ///< How far the trunk rests on the floor, from 0 to 1.
  double droop = 0;              ///< Likewise for the head, legs and tail.
  double carried = 0;            ///< How far the paws go with the trunk, and not where they are placed.
};

/// Makes a quadruped strike QuadrupedPoses. One that was modelled in mid-stride first has its legs brought under it.
/// It must outlive its motions.
class Quadruped {
 public:
  Quadruped(const Body& modelled, const MotionOptions& chosen);

  /// Raises or lowers the hips of a whole motion, as high as they can ride with each paw that is down in reach, but no
  /// higher than they stand.
  ProceduralMotion riding(double seconds, bool loops, const std::function<QuadrupedPose(double)>& poseAt) const;
  /// With the hips lowered only while a paw on the floor would be out of reach.
  ProceduralMotion standing(double seconds, bool loops, const std::function<QuadrupedPose(double)>& poseAt) const;

  QuadrupedPose stand() const;
  /// Lowers the neck and tips the head `share` of the way to having the muzzle on the floor, or as near as it goes.
  void graze(double share, QuadrupedPose& pose) const;
  /// How far the hips come down when it sits.
  double sittingDrop() const;
  /// The length of one of a leg's bones, from 0 at the top to 2 for the pastern.
  double boneLength(std::size_t paw, int bone) const;
  /// How far the pastern must tip to lie level, with its upper end behind the paw.
  double pasternWhenLying(std::size_t paw) const;

  UprightRig rig;
  MotionOptions options;
  double leg;

 private:
  Turns turnTrunk(const QuadrupedPose& pose) const;
  Quat pasternTurn(std::size_t paw, const PawPose& pose) const;
  Vec3 pasternTop(std::size_t paw, const PawPose& pose) const;
  double dropNeeded(const QuadrupedPose& pose, double raisedPawsExcused) const;
  QuadrupedPose inManner(QuadrupedPose pose) const;
  void strike(const QuadrupedPose& pose, std::span<JointPose> out) const;

  std::vector<Limb> feet_;
  std::array<Vec3, 4> neutral_{};
  std::array<Quat, 4> uprighting_{};  ///< Swings each leg from its rest pose to hang over its neutral place.
  std::array<double, 4> bends_{};     ///< 1 for a leg whose middle joint goes forward, and otherwise -1.
  std::vector<int> ears_;
  std::vector<Chain> wings_;
  double floor_ = 0;
  double muzzleDip_ = 0;  ///< Radians below level that the head points at bind.
  SkinHull trunk_;
  SkinHull head_;
  SkinHull tail_;
  std::vector<SkinHull> loose_;  ///< What else hangs from the trunk and falls to the floor with it.
};

}  // namespace sinew
