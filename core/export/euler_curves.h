#pragma once

#include <span>
#include <vector>

#include "base/quat.h"

namespace sinew {

struct EulerCurves {
  std::vector<double> times;
  std::vector<Vec3> angles;  ///< Radians about X, Y and Z, which are applied in that order.
};

/// FBX keys a rotation as three angles, each interpolated on its own. These follow what slerp does between the keys.
EulerCurves eulerCurves(std::span<const double> times, std::span<const Quat> rotations);

}  // namespace sinew
