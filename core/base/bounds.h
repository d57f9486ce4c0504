#pragma once

#include <algorithm>
#include <limits>
#include <span>

#include "base/vec3.h"

namespace sinew {

/// A box along the axes; empty until it includes a point.
struct Bounds {
  static constexpr double kFar = std::numeric_limits<double>::infinity();

  Vec3 low{kFar, kFar, kFar};
  Vec3 high{-kFar, -kFar, -kFar};

  void include(Vec3 point) {
    for (int axis = 0; axis < 3; ++axis) {
      low[axis] = std::min(low[axis], point[axis]);
      high[axis] = std::max(high[axis], point[axis]);
    }
  }

  bool empty() const { return low.x > high.x; }
  Vec3 size() const { return high - low; }
  Vec3 centre() const { return midpoint(low, high); }
  double longestSide() const { return std::max({size().x, size().y, size().z}); }
};

inline Bounds boundsOf(std::span<const Vec3> points) {
  Bounds bounds;
  for (const Vec3 point : points) bounds.include(point);
  return bounds;
}

}  // namespace sinew
