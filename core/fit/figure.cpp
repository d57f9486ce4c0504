#include "fit/figure.h"

#include <algorithm>
#include <ranges>
#include <utility>

#include "mesh/weld.h"
#include "voxel/distance_field.h"
#include "voxel/fill.h"
#include "voxel/islands.h"

namespace sinew {
namespace {

/// Parts are joined across a gap of this share of the model's longest side.
constexpr int kGapsAcrossTheModel = 32;

Figure measured(Volume volume) {
  const Grid grid = volume.grid;
  keepMainland(volume, std::ranges::max(grid.size) / kGapsAcrossTheModel);
  const DistanceField depths = depthsOf(volume);

  Figure figure;
  for (CellIndex cell = 0; cell < grid.cellCount(); ++cell) {
    if (!volume.solid(cell)) continue;
    // The skin passes somewhere through the outermost cell.
    const double depth = (0.5 + static_cast<double>(depths[cell]) / kCostPerCell) * grid.cellSize;
    figure.cells.push_back({cell, grid.centre(cell), depth});
    figure.bounds.include(grid.centre(cell));
    figure.centroid += grid.centre(cell);
  }
  figure.centroid = figure.centroid / static_cast<double>(figure.cells.size());
  figure.volume = std::move(volume);
  return figure;
}

}  // namespace

Figure solidify(const Mesh& mesh, int resolution, int threads) {
  const Mesh surface = weld(mesh).mesh;
  Volume volume = voxelise(surface, resolution, threads);
  fillThroughHoles(surface, volume);
  return measured(std::move(volume));
}

Figure symmetricPart(const Figure& figure) {
  // A plane is known by the sum of the x coordinates of any two cells that it mirrors.
  const int width = figure.volume.grid.size[0];
  const auto mirrorIsSolid = [&](const SolidCell& cell, int plane) {
    const int x = cell.index % width;
    return plane - x >= 0 && plane - x < width && figure.volume.solid(cell.index + plane - 2 * x);
  };
  const int best = std::ranges::max(std::views::iota(0, 2 * width), {}, [&](int plane) {
    return std::ranges::count_if(figure.cells, [&](const SolidCell& cell) { return mirrorIsSolid(cell, plane); });
  });

  Volume volume = figure.volume;
  for (const SolidCell& cell : figure.cells) {
    if (!mirrorIsSolid(cell, best)) volume.cells[cell.index] = Cell::Exterior;
  }
  return measured(std::move(volume));
}

}  // namespace sinew
