#pragma once

#include <memory>

#include "motion/biped.h"

namespace sinew {

/// `leading` is the foot that steps first, and the side that it turns to; it waves with the other hand.
MotionSet bipedMotionSet(const std::shared_ptr<const Biped>& biped, Side leading);

}  // namespace sinew
