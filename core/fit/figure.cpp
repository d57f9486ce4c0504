#include "fit/figure.h"

#include "mesh/weld.h"
#include "voxel/distance_field.h"
#include "voxel/fill.h"
#include "voxel/islands.h"

namespace sinew {

Figure solidify(const Mesh& mesh, int resolution, int threads) {
  constexpr int kGapsAcrossTheModel = 32;
  const Mesh surface = weld(mesh).mesh;
  Figure figure;
  figure.volume = voxelise(surface, resolution, threads);
  fillThroughHoles(surface, figure.volume);
  keepMainland(figure.volume, resolution / kGapsAcrossTheModel);

  const Grid& grid = figure.volume.grid;
  const DistanceField depths = depthsOf(figure.volume);
  for (CellIndex cell = 0; cell < grid.cellCount(); ++cell) {
    if (!figure.volume.solid(cell)) continue;
    // The skin passes somewhere through the outermost cell.
    const double depth = (0.5 + static_cast<double>(depths[cell]) / kCostPerCell) * grid.cellSize;
    figure.cells.push_back({cell, grid.centre(cell), depth});
    figure.bounds.include(grid.centre(cell));
    figure.centroid += grid.centre(cell);
  }
  figure.centroid = figure.centroid / static_cast<double>(figure.cells.size());
  return figure;
}

}  // namespace sinew
