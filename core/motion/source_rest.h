#pragma once

#include <span>
#include <vector>

#include "motion/playback.h"
#include "motion/poser.h"

namespace sinew {

/// The parts of a humanoid that do not rest as a rigger would have them.
struct PosedParts {
  bool trunk = false;
  bool arms = false;
  bool legs = false;

  bool any() const { return trunk || arms || legs; }
};

/// All of them if its two sides differ, since its rest is then a frame of some motion.
PosedParts posedPartsOf(const UprightRig& rig);

/// The pose that brings those parts of a humanoid to a T, or a quadruped to its mean stance, facing forward with its
/// hips where they rest. A skeleton alone cannot show how a foot lies flat, which way an elbow bends or where a head
/// looks, so those are read from `clips`, of which there is at least one.
///
/// `headAxes`, if given, is the orientation at rest of axes that may be square to the head.
std::vector<JointPose> standingPoseOf(const UprightRig& rig, std::span<const Playback> clips, PosedParts parts,
                                      std::optional<Quat> headAxes = {});

}  // namespace sinew
