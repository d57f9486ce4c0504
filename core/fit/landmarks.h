#pragma once

#include <vector>

#include "base/error.h"
#include "fit/arm.h"
#include "fit/figure.h"
#include "rig/humanoid_layout.h"

namespace sinew {

/// Measures an upright figure as a humanoid, whether or not it is one. Adds a warning for each limb that it guessed.
HumanoidLandmarks findLandmarks(const Figure& figure, ForwardReach reach, std::vector<Warning>& warnings);

}  // namespace sinew
