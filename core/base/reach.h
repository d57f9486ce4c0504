#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/error.h"
#include "base/vec3.h"

namespace sinew {

/// Lengths stay within the range of the 32-bit floats that most formats hold. Geometry multiplies up to eight of them
/// together, which a double can then take without overflowing or vanishing.
constexpr double kFarthest = std::numeric_limits<float>::max();
constexpr double kShortest = 1e-30;

inline void checkReach(Vec3 point) {
  const double farthest = std::max({std::abs(point.x), std::abs(point.y), std::abs(point.z)});
  if (farthest > kFarthest) {
    throw Error(ErrorCode::OverLimit,
                "The model has a length of {:.2g}, and Sinew takes at most {:.2g}; check its scale.", farthest,
                kFarthest);
  }
}

}  // namespace sinew
