#pragma once

#include <functional>

#include "base/quat.h"
#include "base/vec3.h"

namespace sinew {

/// Where a body is over the floor: turned about an upright line through `pivot`, and then moved.
struct Heading {
  Vec3 pivot;
  double yaw = 0;
  Vec3 travel;

  Vec3 operator()(Vec3 atRest) const { return pivot + axisAngle(kUnitY, yaw) * (atRest - pivot) + travel; }
};

struct Gait {
  std::function<Heading(double cycles)> path;
  double duty = 0.6;  ///< The share of a cycle for which each foot is down.
  double lift = 0;    ///< How high a foot swings.
};

struct Step {
  Vec3 position;
  double yaw = 0;
  double stance = 0;  ///< From 0 to 1 while it is down, and then 1.
  double swing = 0;   ///< 0 while it is down, and then from 0 to 1.
};

/// A foot that lands at each whole cycle plus `landing`, on the spot that `atRest` will pass halfway through the coming
/// stance. While it is down it does not move at all, and it does not lift if it has nowhere to go.
Step stepAt(const Gait& gait, Vec3 atRest, double landing, double cycles);

}  // namespace sinew
