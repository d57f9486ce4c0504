#include "voxel/fill.h"

#include <algorithm>
#include <array>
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
std::vector<std::int8_t> countCrossings(const Mesh& mesh, const std::vector<LatticePoint>& vertices, const Grid& grid,
                                        int axis) {
  std::vector<std::int8_t> entries(grid.cellCount());
  serialFor(mesh.triangles.size(), [&](std::size_t t) {
    const auto [u, v] = LatticeTriangle::planeAxes(axis);
    const LatticeTriangle triangle(vertices, mesh.triangles[t]);
    const LatticePoint& normal = triangle.normal;
    if (normal[axis] == 0) return;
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
  });
  return entries;
}

/// Walks each line of cells both ways, and turns its entries into votes. Depth stops at 0, so that an exit with no
/// entry costs nothing further on.
void voteAlong(const Grid& grid, int axis, std::vector<std::int8_t>& cells) {
  const CellIndex stride = grid.stride(axis);
  const int length = grid.size[axis];
  std::vector<std::int8_t> entries(length);
  serialFor(cells.size() / length, [&](std::size_t index) {
    std::int8_t* line = cells.data() + index % stride + index / stride * stride * length;
    bool crossed = false;
    for (CellIndex i = 0, at = 0; i < length; ++i, at += stride) crossed |= (entries[i] = line[at]) != 0;
    if (!crossed) return;
    for (int i = 0, at = 0, depth = 0; i < length; ++i, at += stride) {
      depth = std::max(0, depth + entries[i]);
      line[at] = depth > 0 ? 1 : 0;
    }
    for (int i = length - 1, at = i * stride, depth = 0; i >= 0; --i, at -= stride) {
      depth = std::max(0, depth - entries[i]);
      if (depth > 0) ++line[at];
    }
  });
}

}  // namespace

void fillThroughHoles(const Mesh& mesh, Volume& volume, int threads) {
  const Grid& grid = volume.grid;
  const std::vector<LatticePoint> vertices = onLattice(grid, mesh);
  std::array<std::vector<std::int8_t>, 3> votes;
  parallelFor(votes.size(), threads, [&](std::size_t axis) {
    votes[axis] = countCrossings(mesh, vertices, grid, static_cast<int>(axis));
    voteAlong(grid, static_cast<int>(axis), votes[axis]);
  });
  for (CellIndex cell = 0; cell < grid.cellCount(); ++cell) {
    const bool inside = votes[0][cell] + votes[1][cell] + votes[2][cell] >= kVotesForInside;
    if (inside && !volume.solid(cell) && !grid.inPadding(cell)) volume.cells[cell] = Cell::Interior;
  }
}

}  // namespace sinew
