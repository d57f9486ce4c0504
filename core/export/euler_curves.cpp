#include "export/euler_curves.h"

#include <cmath>

#include "base/affine.h"
#include "base/scalar.h"

namespace sinew {
namespace {

/// Where the angles stray further than this from the arc, they get a key in between.
constexpr double kTolerance = degrees(0.25);
/// Seconds. No reader keeps keys much closer than this apart.
constexpr double kShortestSpan = 0.002;

/// Two sets of angles give each rotation, and each angle may have whole turns added.
Vec3 anglesNear(Quat rotation, Vec3 near) {
  const auto [a, b, c] = affineOf(rotation).columns;
  const double y = std::asin(std::clamp(-a.z, -1.0, 1.0));
  const bool gimbalLock = std::abs(a.z) >= 0.9999999;
  Vec3 usual = gimbalLock ? Vec3{0, y, std::atan2(-b.x, b.y)} : Vec3{std::atan2(b.z, c.z), y, std::atan2(a.y, a.x)};
  Vec3 flipped{usual.x + kPi, kPi - y, usual.z + kPi};
  for (Vec3* angles : {&usual, &flipped}) {
    for (int i = 0; i < 3; ++i) (*angles)[i] += 2 * kPi * std::round((near[i] - (*angles)[i]) / (2 * kPi));
  }
  return distance(flipped, near) < distance(usual, near) ? flipped : usual;
}

/// Adds a key, and before it any that are needed on the way there.
void reach(EulerCurves& curves, Quat from, Quat to, double time) {
  const Vec3 angles = anglesNear(to, curves.angles.back());
  const Vec3 half = midpoint(angles, curves.angles.back());
  const Quat halfway = axisAngle(kUnitZ, half.z) * axisAngle(kUnitY, half.y) * axisAngle(kUnitX, half.x);
  const Quat onArc = slerp(from, to, 0.5);
  if (time - curves.times.back() >= kShortestSpan && angleOf(conjugate(halfway) * onArc) >= kTolerance) {
    reach(curves, from, onArc, (curves.times.back() + time) / 2);
    reach(curves, onArc, to, time);
    return;
  }
  curves.times.push_back(time);
  curves.angles.push_back(angles);
}

}  // namespace

EulerCurves eulerCurves(std::span<const double> times, std::span<const Quat> rotations) {
  EulerCurves curves{{times[0]}, {anglesNear(rotations[0], {})}};
  for (std::size_t key = 1; key < times.size(); ++key) reach(curves, rotations[key - 1], rotations[key], times[key]);
  return curves;
}

}  // namespace sinew
