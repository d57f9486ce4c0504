#pragma once

#include <algorithm>

#include "base/vec3.h"

namespace sinew {

/// A line segment, which may be a single point.
struct Segment {
  Vec3 from;
  Vec3 to;
};

inline Vec3 closestPoint(const Segment& segment, Vec3 point) {
  const Vec3 along = segment.to - segment.from;
  const double squaredLength = dot(along, along);
  if (squaredLength == 0) return segment.from;
  return segment.from + along * std::clamp(dot(point - segment.from, along) / squaredLength, 0.0, 1.0);
}

inline double distance(const Segment& segment, Vec3 point) { return distance(closestPoint(segment, point), point); }

}  // namespace sinew
