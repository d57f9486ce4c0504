#pragma once

#include <cstdint>

#include "base/portable.h"
#include "base/quat.h"
#include "base/scalar.h"
#include "base/vec3.h"

namespace sinew {

enum class Axis : std::uint8_t { PlusX, MinusX, PlusY, MinusY, PlusZ, MinusZ };

constexpr int kAxisCount = 6;

constexpr Vec3 direction(Axis axis) {
  Vec3 unit;
  unit[static_cast<int>(axis) / 2] = static_cast<int>(axis) % 2 == 0 ? 1 : -1;
  return unit;
}

inline Axis nearestAxis(Vec3 v) {
  int longest = 0;
  for (int axis = 1; axis < 3; ++axis) {
    if (std::abs(v[axis]) > std::abs(v[longest])) longest = axis;
  }
  return static_cast<Axis>(2 * longest + (v[longest] < 0 ? 1 : 0));
}

constexpr bool perpendicular(Axis a, Axis b) { return dot(direction(a), direction(b)) == 0; }

/// Which way a character stands in its own coordinates.
///
/// Anatomy is reasoned about in *upright* space: +Y up, +Z forward, and the character's left at +X.
/// A frame with no yaw only permutes and negates coordinates, so going there and back is exact.
struct Frame {
  Axis up = Axis::PlusY;
  Axis forward = Axis::PlusZ;
  double yaw = 0;  ///< Degrees that it is turned from `forward` towards its left, from -45 to 45.

  /// The way that it faces.
  constexpr Vec3 ahead() const {
    if (yaw == 0) return direction(forward);
    return direction(forward) * portableCos(degrees(yaw)) +
           cross(direction(up), direction(forward)) * portableSin(degrees(yaw));
  }
  constexpr Vec3 left() const { return cross(direction(up), ahead()); }

  constexpr Vec3 toUpright(Vec3 v) const { return {dot(v, left()), dot(v, direction(up)), dot(v, ahead())}; }
  constexpr Vec3 fromUpright(Vec3 v) const { return left() * v.x + direction(up) * v.y + ahead() * v.z; }

  /// The same, turned by so many more degrees to its left.
  Frame turned(double angle) const {
    const double quarters = std::round((yaw + angle) / 90);
    Frame frame{up, forward, yaw + angle - 90 * quarters};
    for (int i = static_cast<int>(quarters) & 3; i > 0; --i)
      frame.forward = nearestAxis(cross(direction(up), direction(frame.forward)));
    return frame;
  }

  constexpr Quat toUpright(Quat q) const {
    const Vec3 v = toUpright(q.imaginary());
    return {v.x, v.y, v.z, q.w};
  }
  constexpr Quat fromUpright(Quat q) const {
    const Vec3 v = fromUpright(q.imaginary());
    return {v.x, v.y, v.z, q.w};
  }

  /// The rotation that `toUpright` applies to vectors.
  Quat uprighting() const {
    const Quat raise = rotationBetween(direction(up), kUnitY);
    const Vec3 facing = raise * ahead();
    return axisAngle(kUnitY, -std::atan2(facing.x, facing.z)) * raise;
  }

  constexpr bool operator==(const Frame&) const = default;
};

}  // namespace sinew
