#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "base/scalar.h"
#include "character/character.h"
#include "motion/poser.h"
#include "rig/pose.h"

namespace sinew {

/// A motion that can be worked out for one rig at any moment, in upright space.
struct ProceduralMotion {
  double seconds = 1;
  bool loops = false;
  /// `phase` runs from 0 to 1.
  std::function<void(double phase, std::span<JointPose> out)> pose;
  int keysPerSecond = 60;
  std::shared_ptr<const void> mover{};  ///< What `pose` refers to.
};

/// What one rig can be made to do. Each is only worked out when it is asked for.
using MotionSet = std::vector<std::pair<std::string, std::function<ProceduralMotion()>>>;

/// A set whose motions each measure `body` for a Mover, and keep that alive. `body` must outlive the set.
template <class Mover, class Makers>
MotionSet performedBy(const Makers& makers, const Body& body, const MotionOptions& options) {
  MotionSet motions;
  for (const auto& maker : makers) {
    motions.emplace_back(maker.first, [&body, options, make = maker.second] {
      const auto mover = std::make_shared<const Mover>(body, options);
      ProceduralMotion motion = make(*mover);
      motion.mover = mover;
      return motion;
    });
  }
  return motions;
}

constexpr Side otherSide(Side side) { return side == Left ? Right : Left; }

/// The foot that steps first, and the side that a body turns or looks to.
inline Side leadingSide(const MotionOptions& options) { return options.mirror ? Right : Left; }

// What the options multiply a motion's length, a gesture's size and a stride by.
inline double slowness(const MotionOptions& options) { return 1 - 0.18 * options.energy; }
inline double liveliness(const MotionOptions& options, double most) { return 1 + most * options.energy; }
inline double strideScale(const MotionOptions& options) { return 1 + 0.22 * options.stride; }

/// A cubic from `from` to `to` as `t` goes from 0 to 1, with the given slopes at its ends.
template <class Value>
Value hermite(Value from, Value fromSlope, Value to, Value toSlope, double t) {
  return from + (to - from) * smoothstep(0, 1, t) + fromSlope * (t * square(1 - t)) + toSlope * (square(t) * (t - 1));
}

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
