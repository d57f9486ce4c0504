#pragma once

#include <span>
#include <vector>

#include "character/character.h"
#include "motion/joint_map.h"
#include "motion/poser.h"

namespace sinew {

/// For each target joint, the source joint that drives it the most, or kNoJoint.
std::vector<int> matchJoints(const Rig& source, const Rig& target, std::span<const JointMatch> corrections);

/// One body's clips as another of like build would play them, at the same key times. A target with no weights is
/// given the usual thicknesses. `corrections` name the joints as they are before any mirroring. docs/retargeting.md
/// gives the method.
std::vector<Clip> retarget(const Rig& source, std::span<const Clip> clips, const Body& target,
                           const MotionOptions& options, std::span<const JointMatch> corrections = {});

}  // namespace sinew
