#pragma once

#include <cstdint>
#include <vector>

#include "base/segment.h"
#include "mesh/mesh.h"
#include "voxel/grid.h"

namespace sinew {

enum class Cell : std::uint8_t { Exterior, Surface, Interior };

struct CellCounts {
  int surface = 0;
  int interior = 0;
  int exterior = 0;
};

/// A mesh as cells. Surface and interior cells are *solid*; no solid cell lies on the grid's border.
struct Volume {
  Grid grid;
  std::vector<Cell> cells;

  bool solid(CellIndex cell) const { return cells[cell] != Cell::Exterior; }
  bool solidAt(Vec3 point) const { return solid(grid.indexNear(point)); }
  CellCounts counts() const;
  /// How far a ray along a unit vector goes before it leaves the solid cells, to within half a cell.
  double runFrom(Vec3 start, Vec3 direction) const;
  /// How much of a segment lies outside the solid cells, to within a cell.
  double airAlong(const Segment& segment) const;
};

/// Every cell that a triangle touches is surface. Those that a flood from the border reaches through faces are
/// exterior, and the rest are interior.
Volume voxelise(const Mesh& mesh, int resolution, int threads);

}  // namespace sinew
