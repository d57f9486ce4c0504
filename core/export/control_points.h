#pragma once

// glTF splits a vertex at every seam. FBX has one control point there, and gives each corner its own normal and UV.

#include <cstdint>
#include <span>
#include <vector>

#include "character/character.h"

namespace sinew {

/// Vertices and corners are counted from the mesh's first.
struct ControlMesh {
  std::vector<std::uint32_t> points;    ///< For each vertex, its control point.
  std::vector<std::uint32_t> vertices;  ///< For each control point, its first vertex.
  std::vector<float> normals;           ///< x, y, z for each vertex: its part's own, or else the surface's.
  std::vector<std::uint32_t> edges;     ///< For each edge, the first corner that it begins at.
  std::vector<std::uint8_t> smooth;     ///< For each edge, 1 if its faces have the same normals along it.
};

/// A mesh is the run of vertices from one of `firsts` up to the next. Those are welded that lie together and that no
/// pose or morph can part, except for the two sides of a sheet.
std::vector<ControlMesh> controlMeshesOf(const Character& character, std::span<const std::uint32_t> firsts);

}  // namespace sinew
