#pragma once

#include <cmath>

#include "base/vec3.h"

namespace sinew {

/// A rotation, stored in glTF's order. `a * b` turns by `b` first.
struct Quat {
  double x = 0;
  double y = 0;
  double z = 0;
  double w = 1;

  constexpr Vec3 imaginary() const { return {x, y, z}; }
  constexpr bool operator==(const Quat&) const = default;
};

constexpr Quat conjugate(Quat q) { return {-q.x, -q.y, -q.z, q.w}; }
constexpr double dot(Quat a, Quat b) { return dot(a.imaginary(), b.imaginary()) + a.w * b.w; }
constexpr Quat operator+(Quat a, Quat b) { return {a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w}; }
constexpr Quat operator*(Quat q, double s) { return {q.x * s, q.y * s, q.z * s, q.w * s}; }

constexpr Quat operator*(Quat a, Quat b) {
  const Vec3 v = b.imaginary() * a.w + a.imaginary() * b.w + cross(a.imaginary(), b.imaginary());
  return {v.x, v.y, v.z, a.w * b.w - dot(a.imaginary(), b.imaginary())};
}

constexpr Vec3 operator*(Quat q, Vec3 v) {
  const Vec3 twice = cross(q.imaginary(), v) * 2;
  return v + twice * q.w + cross(q.imaginary(), twice);
}

/// The same rotation as seen in a mirror that lies in the plane x = 0.
constexpr Quat mirrorX(Quat q) { return {q.x, -q.y, -q.z, q.w}; }

/// Of the two quaternions of `q`'s rotation, the one nearer to `reference`.
constexpr Quat inHemisphereOf(Quat q, Quat reference) {
  return dot(q, reference) < 0 ? Quat{-q.x, -q.y, -q.z, -q.w} : q;
}

/// Within the rounding of any sensible storage. False for one that is not a number.
inline bool isUnit(Quat q) { return std::abs(dot(q, q) - 1) < 1e-3; }

inline Quat normalized(Quat q) {
  const double size = std::sqrt(dot(q, q));
  return {q.x / size, q.y / size, q.z / size, q.w / size};
}

inline Quat axisAngle(Vec3 unitAxis, double radians) {
  const Vec3 v = unitAxis * std::sin(radians / 2);
  return {v.x, v.y, v.z, std::cos(radians / 2)};
}

/// In radians, from 0 to pi.
inline double angleOf(Quat q) { return 2 * std::atan2(length(q.imaginary()), std::abs(q.w)); }

/// The shortest rotation that turns the direction `from` to the direction `to`.
inline Quat rotationBetween(Vec3 from, Vec3 to) {
  const Vec3 a = normalized(from);
  const Vec3 b = normalized(to);
  if (dot(a, b) < -1 + 1e-12) {
    const Vec3 across = normalized(cross(a, std::abs(a.x) < 0.5 ? kUnitX : kUnitY));
    return {across.x, across.y, across.z, 0};
  }
  const Vec3 axis = cross(a, b);
  return normalized(Quat{axis.x, axis.y, axis.z, 1 + dot(a, b)});
}

/// Along the shorter arc, at a constant rate.
inline Quat slerp(Quat a, Quat b, double t) {
  const Quat step = inHemisphereOf(conjugate(a) * b, Quat{});
  return a * axisAngle(normalized(step.imaginary()), angleOf(step) * t);
}

}  // namespace sinew
