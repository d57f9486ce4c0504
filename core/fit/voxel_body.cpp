#include "fit/voxel_body.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "voxel/distance_field.h"
#include "voxel/fill.h"
#include "voxel/islands.h"

namespace sinew {
namespace {

/// Parts are joined across a gap of this share of the model's longest side.
constexpr int kGapsAcrossTheModel = 32;
constexpr double kSolidCells = 30'000;
constexpr double kFinestResolution = 160;

/// The resolution at which a body has about kSolidCells. Measuring then takes as long for a stout body as for a thin
/// one.
int resolutionFor(const Mesh& body) {
  constexpr int kTrial = 32;
  constexpr int kStep = 8;
  Volume volume = voxelise(body, kTrial, 1);
  fillThroughHoles(body, volume);
  const CellCounts counts = volume.counts();
  // About half of a surface cell is inside. In steps, so that a cell more or less changes nothing.
  const double scale = std::cbrt(kSolidCells / (counts.interior + 0.4 * counts.surface));
  return std::max(kStep * static_cast<int>(std::min(kTrial * scale, kFinestResolution) / kStep), kTrial);
}

}  // namespace

int VoxelBody::nearestTo(Vec3 point) const {
  const auto gap = [&](const SolidCell& cell) { return squaredDistance(cell.centre, point); };
  return static_cast<int>(std::ranges::min_element(cells, {}, gap) - cells.begin());
}

Volume fleshOf(const Mesh& body, int threads) {
  Volume volume = voxelise(body, resolutionFor(body), threads);
  fillThroughHoles(body, volume);
  return volume;
}

VoxelBody voxelBodyOf(Volume volume) {
  const Grid grid = volume.grid;
  keepMainland(volume, std::ranges::max(grid.size) / kGapsAcrossTheModel);
  const DistanceField depths = depthsOf(volume);

  VoxelBody voxels;
  voxels.places.assign(grid.cellCount(), VoxelBody::kAir);
  for (CellIndex cell = 0; cell < grid.cellCount(); ++cell) {
    if (!volume.solid(cell)) continue;
    // The skin passes somewhere through the outermost cell.
    const double depth = (0.5 + static_cast<double>(depths[cell]) / kCostPerCell) * grid.cellSize;
    voxels.places[cell] = static_cast<int>(voxels.cells.size());
    voxels.cells.push_back({cell, grid.centre(cell), depth});
    voxels.bounds.include(grid.centre(cell));
    voxels.centroid += grid.centre(cell);
  }
  voxels.centroid = voxels.centroid / static_cast<double>(voxels.cells.size());
  voxels.volume = std::move(volume);
  return voxels;
}

Vec3 coreOf(const VoxelBody& voxels) {
  CoreAverage core;
  for (const SolidCell& cell : voxels.cells) core.add(cell);
  return core.centreOr({});
}

}  // namespace sinew
