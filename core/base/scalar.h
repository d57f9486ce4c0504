#pragma once

#include <algorithm>
#include <numbers>

namespace sinew {

constexpr double kPi = std::numbers::pi;

constexpr double degrees(double angle) { return angle * kPi / 180; }
constexpr double square(double x) { return x * x; }

/// Rises from 0 at `from` to 1 at `to`, with no slope at either.
constexpr double smoothstep(double from, double to, double x) {
  const double t = std::clamp((x - from) / (to - from), 0.0, 1.0);
  return t * t * (3 - 2 * t);
}

}  // namespace sinew
