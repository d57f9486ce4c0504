#include "voxel/distance_field.h"

#include <algorithm>

#include "voxel/bucket_queue.h"

namespace sinew {

DistanceField distancesFrom(const Volume& volume, std::span<const CellIndex> seeds) {
  DistanceField field(volume.cells.size(), kUnreached);
  BucketQueue<CellIndex> queue;
  const auto reach = [&](CellIndex cell, std::uint32_t cost) {
    if (!volume.solid(cell) || field[cell] <= cost) return;
    field[cell] = cost;
    queue.push(cost, cell);
  };
  for (const CellIndex seed : seeds) reach(seed, 0);

  const std::array<NeighbourStep, 26> steps = neighbourSteps(volume.grid);
  queue.drain([&](std::uint32_t cost, CellIndex cell) {
    if (field[cell] != cost) return;
    for (const NeighbourStep& step : steps) reach(cell + step.offset, cost + step.cost);
  });
  return field;
}

DistanceField depthsOf(const Volume& volume) {
  const Grid& grid = volume.grid;
  std::vector<CellIndex> outermost;
  for (CellIndex cell = 0; cell < grid.cellCount(); ++cell) {
    const auto exposed = [&](int axis) {
      return !volume.solid(cell - grid.stride(axis)) || !volume.solid(cell + grid.stride(axis));
    };
    if (volume.solid(cell) && (exposed(0) || exposed(1) || exposed(2))) outermost.push_back(cell);
  }
  return distancesFrom(volume, outermost);
}

}  // namespace sinew
