#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "base/frame.h"
#include "base/vec3.h"

namespace sinew {

/// Three vertex indices, anticlockwise seen from outside.
using Triangle = std::array<std::uint32_t, 3>;

/// Triangles as a user brought them: possibly split at seams, open, doubled or flipped.
struct Mesh {
  std::vector<Vec3> positions;  ///< Model space, metres.
  std::vector<Triangle> triangles;

  std::array<Vec3, 3> cornersOf(const Triangle& t) const { return {positions[t[0]], positions[t[1]], positions[t[2]]}; }

  /// Perpendicular to the triangle, and twice its area long.
  Vec3 areaVector(const Triangle& t) const {
    return cross(positions[t[1]] - positions[t[0]], positions[t[2]] - positions[t[0]]);
  }

  bool operator==(const Mesh&) const = default;
};

/// Refuses a mesh that is over a limit, or has a position that is no number or an index out of range.
void validate(const Mesh& mesh);

/// The same, and refuses a mesh with no surface to work on.
void requireSurface(const Mesh& mesh);

/// Unit normals, each the area-weighted mean of the triangles at a vertex; zero where they cancel.
std::vector<Vec3> vertexNormals(const Mesh& mesh);

/// A third of the area of the triangles at each vertex.
std::vector<double> vertexAreas(const Mesh& mesh);

/// The surface around each vertex. A triangle is shared out by its angles, so it hardly matters how a quad was split.
struct VertexPatches {
  std::vector<Vec3> normals;  ///< Of unit length, or zero.
  std::vector<double> areas;
};

VertexPatches vertexPatches(const Mesh& mesh);

std::vector<Vec3> toUpright(std::span<const Vec3> positions, Frame frame);

/// The mesh less the vertices that are true in `dropped`, and less their triangles.
Mesh without(const Mesh& mesh, const std::vector<bool>& dropped);

}  // namespace sinew
