#pragma once

#include <array>

#include "base/segment.h"
#include "base/vec3.h"

namespace sinew {

/// A point of a triangle, and each corner's share in it.
struct TrianglePoint {
  Vec3 position;
  std::array<double, 3> shares{};
};

/// The triangle may have collapsed to a line or a point.
inline TrianglePoint closestPoint(const std::array<Vec3, 3>& corners, Vec3 point) {
  const Vec3 normal = cross(corners[1] - corners[0], corners[2] - corners[0]);
  const double squaredSize = dot(normal, normal);
  std::array<double, 3> inside{};
  for (int k = 0; k < 3; ++k) {
    inside[k] = dot(normal, cross(corners[(k + 1) % 3] - point, corners[(k + 2) % 3] - point));
  }
  if (inside[0] > 0 && inside[1] > 0 && inside[2] > 0) {
    return {point - normal * (dot(normal, point - corners[0]) / squaredSize),
            {inside[0] / squaredSize, inside[1] / squaredSize, inside[2] / squaredSize}};
  }

  TrianglePoint best{corners[0], {1, 0, 0}};
  for (int k = 0; k < 3; ++k) {
    if (inside[k] > 0) continue;
    const Segment edge{corners[(k + 1) % 3], corners[(k + 2) % 3]};
    const double along = closestFraction(edge, point);
    const Vec3 foot = lerp(edge.from, edge.to, along);
    if (squaredDistance(foot, point) >= squaredDistance(best.position, point)) continue;
    best = {foot, {}};
    best.shares[(k + 1) % 3] = 1 - along;
    best.shares[(k + 2) % 3] = along;
  }
  return best;
}

}  // namespace sinew
