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

/// A scanline flood. A step off the end of a row wraps round to the opposite border, which is exterior too.
void floodExterior(Volume& volume) {
  const Grid& grid = volume.grid;
  Cell* cells = volume.cells.data();
  const CellIndex count = grid.cellCount();
  std::vector<CellIndex> seeds{0};
  const std::function<void(CellIndex)> floodRun = [&](CellIndex first) {
    CellIndex end = first;
    while (first > 0 && cells[first - 1] == Cell::Interior) --first;
    while (end < count && cells[end] == Cell::Interior) ++end;
    std::fill(cells + first, cells + end, Cell::Exterior);
    for (const CellIndex step : {grid.stride(1), -grid.stride(1), grid.stride(2), -grid.stride(2)}) {
      const Cell* last = cells + std::clamp(end + step, 0, count);
      for (const Cell* at = cells + std::clamp(first + step, 0, count);
           (at = std::find(at, last, Cell::Interior)) != last;) {
        seeds.push_back(static_cast<CellIndex>(at - cells));
        at = std::find(at, last, Cell::Surface);
      }
    }
  };
  while (!seeds.empty()) {
    const CellIndex seed = seeds.back();
    seeds.pop_back();
    if (cells[seed] == Cell::Interior) floodRun(seed);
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
  const std::vector<LatticePoint> vertices = onLattice(volume.grid, mesh);
  const int slabs = std::max(threads, 1);
  parallelFor(slabs, threads, [&](std::size_t slab) {
    const auto layer = [&](std::size_t index) { return volume.grid.size[2] * static_cast<int>(index) / slabs; };
    serialFor(mesh.triangles.size(), [&, firstZ = layer(slab), lastZ = layer(slab + 1) - 1](std::size_t t) {
      rasterise({vertices, mesh.triangles[t]}, firstZ, lastZ, volume);
    });
  });
  floodExterior(volume);
  return volume;
}

}  // namespace sinew
