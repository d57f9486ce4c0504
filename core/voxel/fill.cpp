#include "voxel/fill.h"

#include <algorithm>
#include <cstdint>
#include <vector>

#include "voxel/lattice_triangle.h"

namespace sinew {
namespace {

/// An open tube has four; the space behind a cape has at most three.
constexpr int kVotesForInside = 4;

/// Whether a ray along `axis` hits the triangle. Of two triangles that share an edge, one takes the rays on it.
bool pierces(const LatticeTriangle& triangle, int axis, std::int64_t atU, std::int64_t atV) {
  for (int k = 0; k < 3; ++k) {
    std::int64_t side = triangle.insideEdge(axis, k, atU, atV);
    if (side == 0) side = triangle.insideEdge(axis, k, atU + 1, atV);
    if (side == 0) side = triangle.insideEdge(axis, k, atU, atV + 1);
    if (side <= 0) return false;
  }
  return true;
}

/// For each cell, entries less exits on the ray that passes through its centre in the direction of `axis`.
void countCrossings(const Mesh& mesh, const Grid& grid, int axis, std::vector<std::int8_t>& entries) {
  const auto [u, v] = LatticeTriangle::planeAxes(axis);
  for (const Triangle& corners : mesh.triangles) {
    const LatticeTriangle triangle(grid, mesh, corners);
    const LatticePoint& normal = triangle.normal;
    if (normal[axis] == 0) continue;
    const auto [lowU, highU] = triangle.cellRange(u);
    const auto [lowV, highV] = triangle.cellRange(v);
    CellCoordinates cell;
    for (cell[v] = lowV; cell[v] <= highV; ++cell[v]) {
      for (cell[u] = lowU; cell[u] <= highU; ++cell[u]) {
        const std::int64_t atU = latticeCentre(cell[u]);
        const std::int64_t atV = latticeCentre(cell[v]);
        if (!pierces(triangle, axis, atU, atV)) continue;
        const LatticePoint& corner = triangle.corners[0];
        const std::int64_t depth =
            corner[axis] - (normal[u] * (atU - corner[u]) + normal[v] * (atV - corner[v])) / normal[axis];
        cell[axis] = static_cast<int>(depth / kLatticePerCell);
        std::int8_t& count = entries[grid.index(cell)];
        count = static_cast<std::int8_t>(std::clamp(count + (normal[axis] < 0 ? 1 : -1), -100, 100));
      }
    }
  }
}

/// Walks one line of cells both ways. Depth stops at 0, so that an exit with no entry costs nothing further on.
void voteAlong(CellIndex first, CellIndex stride, int length, const std::vector<std::int8_t>& entries,
               std::vector<std::uint8_t>& votes) {
  int forwardDepth = 0;
  int backwardDepth = 0;
  for (int i = 0; i < length; ++i) {
    const CellIndex ahead = first + i * stride;
    const CellIndex behind = first + (length - 1 - i) * stride;
    forwardDepth = std::max(0, forwardDepth + entries[ahead]);
    backwardDepth = std::max(0, backwardDepth - entries[behind]);
    if (forwardDepth > 0) ++votes[ahead];
    if (backwardDepth > 0) ++votes[behind];
  }
}

}  // namespace

void fillThroughHoles(const Mesh& mesh, Volume& volume) {
  const Grid& grid = volume.grid;
  std::vector<std::uint8_t> votes(grid.cellCount());
  std::vector<std::int8_t> entries;
  for (int axis = 0; axis < 3; ++axis) {
    entries.assign(grid.cellCount(), 0);
    countCrossings(mesh, grid, axis, entries);
    const auto [u, v] = LatticeTriangle::planeAxes(axis);
    for (int b = 0; b < grid.size[v]; ++b) {
      for (int a = 0; a < grid.size[u]; ++a) {
        voteAlong(a * grid.stride(u) + b * grid.stride(v), grid.stride(axis), grid.size[axis], entries, votes);
      }
    }
  }
  for (CellIndex cell = 0; cell < grid.cellCount(); ++cell) {
    if (votes[cell] >= kVotesForInside && !volume.solid(cell) && !grid.inPadding(cell)) {
      volume.cells[cell] = Cell::Interior;
    }
  }
}

}  // namespace sinew
