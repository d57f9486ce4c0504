#pragma once

#include <algorithm>

#include "base/vec3.h"

namespace sinew {

/// A line segment, which may be a single point.
struct Segment {
  Vec3 from;
  Vec3 to;

  constexpr bool operator==(const Segment&) const = default;
};

/// How far along the segment, from 0 to 1, it comes closest to `point`.
inline double closestFraction(const Segment& segment, Vec3 point) {
  const Vec3 along = segment.to - segment.from;
  const double squaredLength = dot(along, along);
  return squaredLength == 0 ? 0 : std::clamp(dot(point - segment.from, along) / squaredLength, 0.0, 1.0);
}

inline Vec3 closestPoint(const Segment& segment, Vec3 point) {
  return lerp(segment.from, segment.to, closestFraction(segment, point));
}

inline double distance(const Segment& segment, Vec3 point) { return distance(closestPoint(segment, point), point); }

}  // namespace sinew
