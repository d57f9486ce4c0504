#pragma once

#include <array>

#include "character/character.h"
#include "motion/footstep.h"
#include "motion/poser.h"

namespace sinew {

/// In metres.
struct ArmBuild {
  double spread = 0;  ///< Radians out from hanging straight down at which it clears the body.
  double forearmRadius = 0;
  double handRadius = 0;
  double handLength = 0;
};

/// What a skeleton alone cannot tell a motion, measured from the skin.
struct Physique {
  std::array<FootShape, 2> feet;  ///< Level with each other, under the hips, and not touching.
  std::array<ArmBuild, 2> arms;
  double floor = 0;
};

/// In some rigs that are made for IK, the joint that has the toes' role lies on the ankle.
inline bool bendsAtToes(const UprightRig& rig, const Limb& leg) {
  return leg.tip != kNoJoint && distance(rig.at(leg.tip), rig.at(leg.end)) > 0.03 * rig.legLength();
}

/// Of a humanoid in upright space and in its neutral stance.
Physique measurePhysique(const Body& body, const UprightRig& rig);

}  // namespace sinew
