#include "sculpt/shapes.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace sinew {
namespace {

Vec3 dividedBy(Vec3 v, Vec3 scale) { return {v.x / scale.x, v.y / scale.y, v.z / scale.z}; }

/// The nearest of the swept spheres lies a little toward the thick end from the foot of the perpendicular.
double distanceTo(const RoundCone& cone, Vec3 point) {
  const Vec3 axis = dividedBy(cone.to - cone.from, cone.squash);
  const Vec3 p = dividedBy(point - cone.from, cone.squash);
  const double span = length(axis);
  const double along = dot(p, axis) / span;
  const double across = std::sqrt(std::max(0.0, dot(p, p) - along * along));
  const double taper = (cone.toRadius - cone.fromRadius) / span;
  const double t = std::clamp((along + across * taper / std::sqrt(1 - taper * taper)) / span, 0.0, 1.0);
  return (distance(p, axis * t) - std::lerp(cone.fromRadius, cone.toRadius, t)) *
         std::min({cone.squash.x, cone.squash.y, cone.squash.z});
}

/// One Newton step on the ellipsoid's own norm.
double distanceTo(const Ellipsoid& ellipsoid, Vec3 point) {
  const Vec3 scaled = dividedBy(point - ellipsoid.centre, ellipsoid.radii);
  const double norm = length(scaled);
  if (norm == 0) return -std::min({ellipsoid.radii.x, ellipsoid.radii.y, ellipsoid.radii.z});
  return norm * (norm - 1) / length(dividedBy(scaled, ellipsoid.radii));
}

}  // namespace

double smoothUnion(double a, double b, double fillet) {
  const double overlap = fillet - std::abs(a - b);
  return std::min(a, b) - (overlap > 0 ? overlap * overlap / (4 * fillet) : 0);
}

double signedDistance(const Clay& clay, Vec3 point) {
  double nearest = std::numeric_limits<double>::infinity();
  for (const auto& [shape, fillet] : clay) {
    nearest =
        smoothUnion(nearest, std::visit([&](const auto& kind) { return distanceTo(kind, point); }, shape), fillet);
  }
  return nearest;
}

}  // namespace sinew
