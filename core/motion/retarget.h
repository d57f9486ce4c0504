#pragma once

#include <span>
#include <vector>

#include "base/frame.h"
#include "motion/poser.h"
#include "rig/clip.h"
#include "rig/skeleton.h"

namespace sinew {

/// A skeleton, and the way that its file says it stands.
struct Performer {
  Skeleton skeleton;
  Frame frame;
};

/// One humanoid's clips as another would play them, at the same key times. docs/motion.md gives the method.
std::vector<Clip> retarget(const Performer& source, std::span<const Clip> clips, const Performer& target,
                           const MotionOptions& options);

}  // namespace sinew
