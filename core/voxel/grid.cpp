#include "voxel/grid.h"

#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "base/limits.h"

namespace sinew {

Grid Grid::around(const Bounds& bounds, int resolution) {
  if (resolution < kLimits.minResolution || resolution > kLimits.maxResolution) {
    throw Error(ErrorCode::OverLimit, "The resolution must be from {} to {}, not {}.", kLimits.minResolution,
                kLimits.maxResolution, resolution);
  }
  Grid grid;
  grid.cellSize = bounds.longestSide() / resolution;
  if (!std::isnormal(grid.cellSize)) {
    throw Error(ErrorCode::Unsupported, "The model is too small or too large to measure; check its scale.");
  }
  for (int axis = 0; axis < 3; ++axis) {
    // An odd count puts a layer of cells on the box's middle, so that a mirror plane there is sampled.
    const int halfSpan = static_cast<int>(std::lround(bounds.size()[axis] / grid.cellSize / 2));
    grid.size[axis] = 2 * (halfSpan + kPadding) + 1;
    grid.origin[axis] = bounds.centre()[axis] - grid.cellSize * grid.size[axis] / 2;
  }
  checkLimit(grid.cellCount(), kLimits.gridCells, "grid cells at this resolution");
  return grid;
}

Vec3 Grid::centre(CellIndex i) const {
  const auto [x, y, z] = coordinates(i);
  return origin + Vec3{x + 0.5, y + 0.5, z + 0.5} * cellSize;
}

bool Grid::inPadding(CellIndex i) const {
  const CellCoordinates cell = coordinates(i);
  for (int axis = 0; axis < 3; ++axis) {
    if (cell[axis] < kPadding || cell[axis] >= size[axis] - kPadding) return true;
  }
  return false;
}

LatticePoint Grid::toLattice(Vec3 point) const {
  constexpr double kReach = 1U << 15U;
  LatticePoint lattice;
  for (int axis = 0; axis < 3; ++axis) {
    const double cells = std::clamp((point[axis] - origin[axis]) / cellSize, -kReach, kReach);
    lattice[axis] = static_cast<std::int64_t>(std::rint(cells * kLatticePerCell));
  }
  return lattice;
}

CellCoordinates Grid::cellAt(const LatticePoint& point) const {
  CellCoordinates cell;
  for (int axis = 0; axis < 3; ++axis) {
    cell[axis] = std::clamp(static_cast<int>(point[axis] / kLatticePerCell), 0, size[axis] - 1);
  }
  return cell;
}

std::array<NeighbourStep, 26> neighbourSteps(const Grid& grid) {
  constexpr std::array<std::uint32_t, 4> kCostByAxesCrossed{0, kCostPerCell, 14, kLargestStepCost};
  std::array<NeighbourStep, 26> steps;
  std::size_t count = 0;
  for (int z = -1; z <= 1; ++z) {
    for (int y = -1; y <= 1; ++y) {
      for (int x = -1; x <= 1; ++x) {
        const int axesCrossed = x * x + y * y + z * z;
        if (axesCrossed > 0) steps[count++] = {grid.index({x, y, z}), kCostByAxesCrossed[axesCrossed]};
      }
    }
  }
  return steps;
}

}  // namespace sinew
