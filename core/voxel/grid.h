#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "base/bounds.h"
#include "base/vec3.h"

namespace sinew {

/// Positions are rounded once to a lattice this many times finer than the cells. All that follows is integer
/// arithmetic, and so the same on every platform.
constexpr std::int64_t kLatticePerCell = 256;

using LatticePoint = std::array<std::int64_t, 3>;
using CellCoordinates = std::array<int, 3>;
/// A cell's place in an array of the whole grid, x fastest.
using CellIndex = std::int32_t;

/// Cubic cells, centred on a bounding box and padded on every side so that the outside is connected.
struct Grid {
  static constexpr int kPadding = 2;

  Vec3 origin;          ///< The low corner, in model space.
  double cellSize = 0;  ///< In model units.
  std::array<int, 3> size{};

  /// `resolution` is the number of cells along the box's longest side. Refuses a grid over the limits.
  static Grid around(const Bounds& bounds, int resolution);

  CellIndex cellCount() const { return size[0] * size[1] * size[2]; }
  CellIndex stride(int axis) const { return axis == 0 ? 1 : (axis == 1 ? size[0] : size[0] * size[1]); }
  CellIndex index(CellCoordinates c) const { return c[0] + size[0] * (c[1] + size[1] * c[2]); }
  CellCoordinates coordinates(CellIndex i) const { return {i % size[0], i / size[0] % size[1], i / stride(2)}; }
  Vec3 centre(CellIndex i) const;
  bool inPadding(CellIndex i) const;

  /// A point more than 2^15 cells away is drawn in to that distance, so that products cannot overflow.
  LatticePoint toLattice(Vec3 point) const;
  /// The cell that holds a point, or the nearest cell of the border.
  CellCoordinates cellAt(const LatticePoint& point) const;
  CellIndex indexAt(Vec3 point) const { return index(cellAt(toLattice(point))); }
  /// The same but for a point within a lattice step of a cell's face, and much quicker.
  CellIndex indexNear(Vec3 point) const {
    const Vec3 at = (point - origin) * (1 / cellSize);
    const auto layer = [](double cells, int count) {
      return static_cast<int>(std::min(std::max(0.0, cells), count - 1.0));
    };
    return index({layer(at.x, size[0]), layer(at.y, size[1]), layer(at.z, size[2])});
  }
};

/// A step to one of the 26 neighbours of a cell that is not on the border.
struct NeighbourStep {
  CellIndex offset = 0;
  std::uint32_t cost = 0;  ///< 10 across a face, 14 across an edge and 17 across a corner.
};

constexpr std::uint32_t kCostPerCell = 10;
constexpr std::uint32_t kLargestStepCost = 17;

std::array<NeighbourStep, 26> neighbourSteps(const Grid& grid);

}  // namespace sinew
