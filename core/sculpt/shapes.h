#pragma once

#include <variant>
#include <vector>

#include "base/vec3.h"

// Signed distances, negative inside. Each is near enough to the true distance to blend and to mesh.
namespace sinew {

/// Two spheres and the taper between them.
struct RoundCone {
  Vec3 from;
  double fromRadius = 0;
  Vec3 to;
  double toRadius = 0;
  Vec3 squash{1, 1, 1};  ///< Scales its thickness along each axis.
};

struct Ellipsoid {
  Vec3 centre;
  Vec3 radii;
};

/// A shape, and the width of the fillet that joins it to those before it.
struct Lump {
  std::variant<RoundCone, Ellipsoid> shape;
  double fillet = 0;
};

/// Lumps joined smoothly, in order.
using Clay = std::vector<Lump>;

double signedDistance(const Clay& clay, Vec3 point);

/// A union whose crease is filled wherever the two distances are within `fillet` of each other.
double smoothUnion(double a, double b, double fillet);

}  // namespace sinew
