#pragma once

#include <span>
#include <vector>

#include "motion/physique.h"
#include "motion/procedural_motion.h"

namespace sinew {

/// An arm against the chest, in radians from hanging relaxed and just clear of the body.
struct ArmPose {
  double swing = 0;  ///< Forward.
  double raise = 0;  ///< Out to the side.
  double turn = 0;   ///< About the upper arm, so that the forearm bends outward and not forward.
  double elbow = 0;
  double pronation = 0;  ///< Turns the palm back, or down if the elbow is bent.
  double flexion = 0;    ///< Of the wrist, towards the palm.
  double deviation = 0;  ///< Towards the thumb.
  double shrug = 0;
  double grip = 0;     ///< From flat at -1 to a fist at 1.
  double toFloor = 0;  ///< How far the hand goes to the floor in front of the feet, from 0 to 1.
  double toKnee = 0;   ///< Likewise, to rest above its knee.
};

/// Where an arm's bones point.
struct ArmAim {
  Quat upper;  ///< The world's, from hanging.
  double elbow = 0;

  Quat forearm() const { return upper * pitch(-elbow); }
};

/// What a hand keeps out of, placed from its shoulder.
struct Obstacles {
  std::span<const Collider> capsules;
  double floor = 0;
};

/// One arm of a humanoid in its neutral stance, down to the fingers.
class BipedArm {
 public:
  BipedArm(const Body& body, const UprightRig& rig, Side side, const ArmBuild& build);

  /// Against the chest.
  Quat collarTurn(const ArmPose& pose) const;
  ArmAim aim(const ArmPose& pose, Quat chest) const;
  /// `share` of the way to having the wrist at `span` from the shoulder.
  ArmAim reaching(ArmAim aim, Vec3 span, double share) const;
  /// `share` of the way to being held out to the side, where it is clear of any body.
  ArmAim opened(ArmAim aim, Quat chest, double share) const;
  /// The least such share at which the forearm and hand are clear.
  double openingToClear(const ArmPose& pose, ArmAim aim, Quat chest, const Obstacles& obstacles) const;
  /// The hand trails the forearm, which a moment ago was turned by `earlier`; or it lies on the `thigh`.
  void turn(const ArmPose& pose, ArmAim aim, Quat earlier, Quat thigh, Turns& turns) const;

  bool holdsProp = false;

 private:
  struct Phalanx {
    int joint = 0;
    int parent = 0;
    Quat open;  ///< These three are against its parent.
    Quat relaxed;
    Quat closed;
  };

  Quat wristTurn(const ArmPose& pose) const;
  double gripOf(const ArmPose& pose) const;
  double depthIn(const ArmPose& pose, ArmAim aim, const Obstacles& obstacles) const;

  Limb limb_;
  ArmBuild build_;
  double sign_;
  double upper_;
  double lower_;
  bool hasWrist_;
  std::vector<Phalanx> phalanges_;
};

}  // namespace sinew
