#pragma once

#include <memory>

#include "motion/quadruped.h"

namespace sinew {

/// `leading` is the side that steps first, and that it turns or looks to.
MotionSet quadrupedMotionSet(const std::shared_ptr<const Quadruped>& quadruped, Side leading);

}  // namespace sinew
