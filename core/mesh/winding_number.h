#pragma once

#include <cmath>

#include "base/scalar.h"
#include "mesh/mesh.h"

namespace sinew {

/// 1 inside a closed surface that is wound outward, 0 outside it, and between the two near a hole. Jacobson et al.,
/// "Robust Inside-Outside Segmentation using Generalized Winding Numbers", 2013.
inline double windingNumber(const Mesh& mesh, Vec3 point) {
  double halfAngles = 0;
  for (const Triangle& triangle : mesh.triangles) {
    const auto [first, second, third] = mesh.cornersOf(triangle);
    const Vec3 a = normalized(first - point);
    const Vec3 b = normalized(second - point);
    const Vec3 c = normalized(third - point);
    halfAngles += std::atan2(dot(a, cross(b, c)), 1 + dot(a, b) + dot(b, c) + dot(c, a));
  }
  return halfAngles / (2 * kPi);
}

}  // namespace sinew
