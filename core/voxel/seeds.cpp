#include "voxel/seeds.h"

#include <algorithm>
#include <cstdlib>

#include "voxel/lattice_triangle.h"

namespace sinew {

std::vector<CellIndex> solidCellsOn(const Volume& volume, const Segment& segment) {
  constexpr std::int64_t kSampleSpacing = kLatticePerCell / 16;
  const Grid& grid = volume.grid;
  const LatticePoint a = grid.toLattice(segment.from);
  const LatticePoint b = grid.toLattice(segment.to);
  const std::int64_t samples =
      1 + std::max({std::abs(b[0] - a[0]), std::abs(b[1] - a[1]), std::abs(b[2] - a[2])}) / kSampleSpacing;

  std::vector<CellIndex> cells;
  for (std::int64_t i = 0; i <= samples; ++i) {
    LatticePoint point;
    for (int axis = 0; axis < 3; ++axis) point[axis] = a[axis] + (b[axis] - a[axis]) * i / samples;
    const CellIndex cell = grid.index(grid.cellAt(point));
    if (volume.solid(cell) && (cells.empty() || cells.back() != cell)) cells.push_back(cell);
  }
  return cells;
}

CellIndex nearestSolidCell(const Volume& volume, const Segment& segment) {
  const Grid& grid = volume.grid;
  const LatticePoint a = grid.toLattice(segment.from);
  const LatticePoint b = grid.toLattice(segment.to);
  CellIndex nearest = 0;
  std::int64_t least = INT64_MAX;
  for (CellIndex cell = 0; cell < grid.cellCount(); ++cell) {
    if (volume.cells[cell] != Cell::Surface) continue;
    const auto [x, y, z] = grid.coordinates(cell);
    const std::int64_t squared = squaredDistance(a, b, {latticeCentre(x), latticeCentre(y), latticeCentre(z)});
    if (squared < least) {
      least = squared;
      nearest = cell;
    }
  }
  return nearest;
}

std::int64_t squaredDistance(const LatticePoint& a, const LatticePoint& b, const LatticePoint& point) {
  std::int64_t along = 0;
  std::int64_t squaredLength = 0;
  for (int axis = 0; axis < 3; ++axis) {
    along += (point[axis] - a[axis]) * (b[axis] - a[axis]);
    squaredLength += (b[axis] - a[axis]) * (b[axis] - a[axis]);
  }
  along = std::clamp<std::int64_t>(along, 0, squaredLength);
  // Coordinates take 25 bits, so the fraction along the segment may keep 37 before a product overflows.
  while (squaredLength >= std::int64_t{1} << 37U) {
    along /= 2;
    squaredLength /= 2;
  }
  std::int64_t squared = 0;
  for (int axis = 0; axis < 3; ++axis) {
    const std::int64_t foot = a[axis] + (along == 0 ? 0 : (b[axis] - a[axis]) * along / squaredLength);
    squared += (point[axis] - foot) * (point[axis] - foot);
  }
  return squared;
}

}  // namespace sinew
