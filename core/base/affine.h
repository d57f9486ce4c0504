#pragma once

#include <array>

#include "base/quat.h"

namespace sinew {

/// An affine map, which is a 4 by 4 matrix less its last row. `a * b` applies `b` first. By default it is zero.
struct Affine {
  std::array<Vec3, 3> columns{};
  Vec3 shift;

  /// What it does to the difference of two points.
  Vec3 linear(Vec3 v) const { return columns[0] * v.x + columns[1] * v.y + columns[2] * v.z; }
  Vec3 operator()(Vec3 point) const { return linear(point) + shift; }
  Affine operator*(const Affine& b) const {
    return {{linear(b.columns[0]), linear(b.columns[1]), linear(b.columns[2])}, (*this)(b.shift)};
  }
  void add(const Affine& b, double weight) {
    for (int axis = 0; axis < 3; ++axis) columns[axis] += b.columns[axis] * weight;
    shift += b.shift * weight;
  }

  /// The factor by which it changes volume.
  double determinant() const { return dot(columns[0], cross(columns[1], columns[2])); }
  /// The linear part's inverse transpose times its determinant.
  Affine cofactors() const {
    return {{cross(columns[1], columns[2]), cross(columns[2], columns[0]), cross(columns[0], columns[1])}, {}};
  }
};

/// Scales, then turns, then shifts.
inline Affine affineOf(Quat rotation, Vec3 shift = {}, Vec3 scale = {1, 1, 1}) {
  return {{rotation * kUnitX * scale.x, rotation * kUnitY * scale.y, rotation * kUnitZ * scale.z}, shift};
}

/// From sixteen numbers, column by column.
template <class Number>
Affine affineAt(const Number* m) {
  return {{Vec3{m[0], m[1], m[2]}, Vec3{m[4], m[5], m[6]}, Vec3{m[8], m[9], m[10]}}, {m[12], m[13], m[14]}};
}

}  // namespace sinew
