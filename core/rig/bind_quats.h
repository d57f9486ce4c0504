#pragma once

#include <span>
#include <vector>

#include "base/quat.h"

namespace sinew {

/// Whether an asset's bind orientations are identity, as poses that are relative to bind assume.
struct BindQuatsReport {
  int joints = 0;
  bool identity = true;
  double largestDegrees = 0;
  std::vector<int> turnedJoints;  ///< Those more than 0.01 degrees from identity.
};

BindQuatsReport measureBindQuats(std::span<const Quat> orientations);

}  // namespace sinew
