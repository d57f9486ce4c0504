#pragma once

#include <array>
#include <functional>

#include "motion/poser.h"
#include "motion/procedural_motion.h"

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
  double ears = 0;  ///< Radians forward.
};

/// Makes a quadruped strike QuadrupedPoses. One that was modelled in mid-stride first has its legs brought under it.
class Quadruped {
 public:
  Quadruped(UprightRig upright, const Anatomy& anatomy);

  /// Raises or lowers the hips of a whole motion, as high as they can ride with each paw in reach, but no higher than
  /// they stand.
  ProceduralMotion riding(double seconds, bool loops, const std::function<QuadrupedPose(double)>& poseAt) const;

  QuadrupedPose stand() const;
  /// The length of one of a leg's bones, from 0 at the top to 2 for the pastern.
  double boneLength(std::size_t paw, int bone) const;
  /// How far the pastern must tip to lie level, with its upper end behind the paw.
  double pasternWhenLying(std::size_t paw) const;

  UprightRig rig;
  double leg;

 private:
  Turns turnTrunk(const QuadrupedPose& pose) const;
  Quat pasternTurn(std::size_t paw, const PawPose& pose) const;
  Vec3 pasternTop(std::size_t paw, const PawPose& pose) const;
  void strike(const QuadrupedPose& pose, std::span<JointPose> out) const;

  std::vector<Limb> feet_;
  std::array<Vec3, 4> neutral_{};
  std::array<Quat, 4> uprighting_{};  ///< Swings each leg from its rest pose to hang over its neutral place.
  std::vector<int> ears_;
};

}  // namespace sinew
