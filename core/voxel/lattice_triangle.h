#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include "base/parallel.h"
#include "mesh/mesh.h"
#include "voxel/grid.h"

namespace sinew {

/// A triangle on a grid's lattice, where every test against it is exact.
struct LatticeTriangle {
  std::array<LatticePoint, 3> corners{};
  LatticePoint normal{};  ///< Twice the area long; zero if the triangle has collapsed to a line.

  LatticeTriangle(const std::vector<LatticePoint>& vertices, const Triangle& triangle)
      : corners{vertices[triangle[0]], vertices[triangle[1]], vertices[triangle[2]]} {
    for (int axis = 0; axis < 3; ++axis) {
      const auto [u, v] = planeAxes(axis);
      normal[axis] = edge(0, u) * edge(1, v) - edge(0, v) * edge(1, u);
    }
  }

  /// The two axes across `axis`, in right-handed order.
  static std::pair<int, int> planeAxes(int axis) { return {(axis + 1) % 3, (axis + 2) % 3}; }

  /// One coordinate of the edge from corner `k` to the next.
  std::int64_t edge(int k, int axis) const { return corners[(k + 1) % 3][axis] - corners[k][axis]; }

  /// Seen along `axis`: positive on the inner side of edge `k`, and zero on its line.
  std::int64_t insideEdge(int axis, int k, std::int64_t atU, std::int64_t atV) const {
    const auto [u, v] = planeAxes(axis);
    const std::int64_t side = edge(k, u) * (atV - corners[k][v]) - edge(k, v) * (atU - corners[k][u]);
    return normal[axis] < 0 ? -side : side;
  }

  /// The first and last layers of cells along `axis` that it touches.
  std::pair<int, int> cellRange(int axis) const {
    const std::int64_t low = std::min(std::min(corners[0][axis], corners[1][axis]), corners[2][axis]);
    const std::int64_t high = std::max(std::max(corners[0][axis], corners[1][axis]), corners[2][axis]);
    return {static_cast<int>((low - 1) / kLatticePerCell), static_cast<int>(high / kLatticePerCell)};
  }
};

inline std::vector<LatticePoint> onLattice(const Grid& grid, const Mesh& mesh) {
  std::vector<LatticePoint> vertices(mesh.positions.size());
  serialFor(vertices.size(), [&](std::size_t v) { vertices[v] = grid.toLattice(mesh.positions[v]); });
  return vertices;
}

constexpr std::int64_t latticeCentre(int cell) { return cell * kLatticePerCell + kLatticePerCell / 2; }

}  // namespace sinew
