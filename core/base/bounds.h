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

  void include(const Bounds& other) {
    if (other.empty()) return;
    include(other.low);
    include(other.high);
  }

  /// 0 for a point inside.
  double squaredGapTo(Vec3 point) const {
    return squaredDistance(point,
                           {std::min(std::max(point.x, low.x), high.x), std::min(std::max(point.y, low.y), high.y),
                            std::min(std::max(point.z, low.z), high.z)});
  }

  bool empty() const { return low.x > high.x; }
  Vec3 size() const { return high - low; }
  Vec3 centre() const { return midpoint(low, high); }
  double longestSide() const { return std::max({size().x, size().y, size().z}); }
};

/// 0 for boxes that overlap.
inline double gapBetween(const Bounds& a, const Bounds& b) {
  return std::sqrt(Bounds{a.low - b.size(), a.high}.squaredGapTo(b.low));
}

inline Bounds boundsOf(std::span<const Vec3> points) {
  Bounds bounds;
  for (const Vec3 point : points) bounds.include(point);
  return bounds;
}

}  // namespace sinew
