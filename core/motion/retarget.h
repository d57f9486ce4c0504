#pragma once

#include <span>
#include <vector>

#include "motion/joint_map.h"
#include "motion/poser.h"

namespace sinew {

/// For each target joint, the source joint that drives it the most, or kNoJoint.
std::vector<int> matchJoints(const Rig& source, const Rig& target, std::span<const JointMatch> corrections);

/// One humanoid's clips as another would play them, or one quadruped's, at the same key times. `corrections` name the
/// joints as they are before any mirroring. docs/motion.md gives the method.
std::vector<Clip> retarget(const Rig& source, std::span<const Clip> clips, const Rig& target,
                           const MotionOptions& options, std::span<const JointMatch> corrections = {});

}  // namespace sinew
