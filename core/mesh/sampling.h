#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "mesh/mesh.h"

namespace sinew {

/// The part of a surface that lies in one cube of a lattice.
struct Sample {
  std::array<int, 3> cube{};
  Vec3 centroid;
  double area = 0;
  /// The point of the surface that is nearest to the middle of the cube, as each corner's share in a triangle.
  Triangle triangle{};
  std::array<double, 3> shares{};
};

std::array<int, 3> cubeOf(Vec3 point, Vec3 origin, double spacing);

/// Even samples of some of a mesh's triangles, however large or small those are, in the order of their cubes. The
/// cubes are `spacing` wide, and one has a corner at `origin`.
std::vector<Sample> sampleSurface(const Mesh& mesh, std::span<const Triangle> triangles, Vec3 origin, double spacing);

}  // namespace sinew
