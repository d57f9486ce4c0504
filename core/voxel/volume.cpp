// The overlap test is from Schwarz and Seidel, "Fast Parallel Surface and Solid Voxelization on GPUs", 2010.
#include "voxel/volume.h"

#include <algorithm>
#include <cstdlib>

#include "base/limits.h"
#include "base/parallel.h"
#include "voxel/lattice_triangle.h"

namespace sinew {
namespace {

constexpr std::int64_t kHalfCell = kLatticePerCell / 2;

/// Whether the triangle's shadow along `axis` touches the shadow of a cell within its bounds.
bool shadowsOverlap(const LatticeTriangle& triangle, int axis, CellCoordinates cell) {
  const auto [u, v] = LatticeTriangle::planeAxes(axis);
  for (int k = 0; k < 3; ++k) {
    const std::int64_t cornerReach = kHalfCell * (std::abs(triangle.edge(k, u)) + std::abs(triangle.edge(k, v)));
    if (triangle.insideEdge(axis, k, latticeCentre(cell[u]), latticeCentre(cell[v])) + cornerReach < 0) return false;
  }
  return true;
}

bool planeCrosses(const LatticeTriangle& triangle, CellCoordinates cell) {
  std::int64_t height = 0;
  std::int64_t cornerReach = 0;
  for (int axis = 0; axis < 3; ++axis) {
    height += triangle.normal[axis] * (latticeCentre(cell[axis]) - triangle.corners[0][axis]);
    cornerReach += kHalfCell * std::abs(triangle.normal[axis]);
  }
  return std::abs(height) <= cornerReach;
}

/// Marks the cells that a triangle touches in the layers from `firstZ` to `lastZ`.
void rasterise(const LatticeTriangle& triangle, int firstZ, int lastZ, Volume& volume) {
  const auto [lowX, highX] = triangle.cellRange(0);
  const auto [lowY, highY] = triangle.cellRange(1);
  const auto [lowZ, highZ] = triangle.cellRange(2);
  for (int z = std::max(lowZ, firstZ); z <= std::min(highZ, lastZ); ++z) {
    for (int y = lowY; y <= highY; ++y) {
      if (!shadowsOverlap(triangle, 0, {0, y, z})) continue;
      for (int x = lowX; x <= highX; ++x) {
        const CellCoordinates at{x, y, z};
        Cell& cell = volume.cells[volume.grid.index(at)];
        if (cell != Cell::Surface && planeCrosses(triangle, at) && shadowsOverlap(triangle, 1, at) &&
            shadowsOverlap(triangle, 2, at)) {
          cell = Cell::Surface;
        }
      }
    }
  }
}

/// A step off the end of a row wraps round to the opposite border, which is exterior too.
void floodExterior(Volume& volume) {
  const Grid& grid = volume.grid;
  std::vector<CellIndex> front{0};
  std::vector<CellIndex> next;
  volume.cells[0] = Cell::Exterior;
  while (!front.empty()) {
    for (const CellIndex cell : front) {
      for (const CellIndex step : {1, -1, grid.stride(1), -grid.stride(1), grid.stride(2), -grid.stride(2)}) {
        const CellIndex neighbour = cell + step;
        if (neighbour < 0 || neighbour >= grid.cellCount() || volume.cells[neighbour] != Cell::Interior) continue;
        volume.cells[neighbour] = Cell::Exterior;
        next.push_back(neighbour);
      }
    }
    front.swap(next);
    next.clear();
  }
}

}  // namespace

CellCounts Volume::counts() const {
  const auto count = [&](Cell kind) { return static_cast<int>(std::ranges::count(cells, kind)); };
  return {count(Cell::Surface), count(Cell::Interior), count(Cell::Exterior)};
}

double Volume::runFrom(Vec3 start, Vec3 direction) const {
  const Vec3 step = direction * (grid.cellSize / 2);
  int steps = 0;
  while (start + step != start && solidAt(start + step * steps)) ++steps;
  return steps * grid.cellSize / 2;
}

double Volume::airAlong(const Segment& segment) const {
  const double span = distance(segment.from, segment.to);
  const int samples = 1 + static_cast<int>(std::min<double>(span / grid.cellSize, kLimits.maxResolution));
  const Vec3 step = (segment.to - segment.from) / (grid.cellSize * samples);
  Vec3 at = (segment.from - grid.origin) / grid.cellSize + step / 2;
  int air = 0;
  for (int i = 0; i < samples; ++i, at += step) {
    const bool within =
        at.x >= 0 && at.y >= 0 && at.z >= 0 && at.x < grid.size[0] && at.y < grid.size[1] && at.z < grid.size[2];
    if (!within || !solid(grid.index({static_cast<int>(at.x), static_cast<int>(at.y), static_cast<int>(at.z)}))) ++air;
  }
  return span * air / samples;
}

Volume voxelise(const Mesh& mesh, int resolution, int threads) {
  Volume volume{Grid::around(boundsOf(mesh.positions), resolution), {}};
  volume.cells.assign(volume.grid.cellCount(), Cell::Interior);
  parallelRanges(volume.grid.size[2], threads, [&](std::size_t beginZ, std::size_t endZ) {
    for (const Triangle& triangle : mesh.triangles) {
      rasterise({volume.grid, mesh, triangle}, static_cast<int>(beginZ), static_cast<int>(endZ) - 1, volume);
    }
  });
  floodExterior(volume);
  return volume;
}

}  // namespace sinew
