#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "base/scalar.h"
#include "rig/pose.h"

namespace sinew {

/// A motion that can be worked out for one rig at any moment, in upright space.
struct ProceduralMotion {
  double seconds = 1;
  bool loops = false;
  /// `phase` runs from 0 to 1.
  std::function<void(double phase, std::span<JointPose> out)> pose;
  int keysPerSecond = 60;
};

/// What one rig can be made to do. Each is only worked out when it is asked for.
using MotionSet = std::vector<std::pair<std::string, std::function<ProceduralMotion()>>>;

/// 1 at a whole number of `cycles`, and -1 halfway between.
inline double wave(double cycles) { return std::cos(2 * kPi * cycles); }

/// 0 before `from` and after `to`, and 1 between, with `ease` to rise and as long to fall.
inline double during(double from, double to, double ease, double phase) {
  return smoothstep(from, from + ease, phase) * smoothstep(to, to - ease, phase);
}

// About the upright axes. Pitch tips the top forward, yaw turns to the left, and roll tips the top to the right.
inline Quat pitch(double radians) { return axisAngle(kUnitX, radians); }
inline Quat yaw(double radians) { return axisAngle(kUnitY, radians); }
inline Quat roll(double radians) { return axisAngle(kUnitZ, radians); }

}  // namespace sinew
