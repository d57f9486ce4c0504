#include "voxel/islands.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "base/disjoint_sets.h"

namespace sinew {
namespace {

constexpr CellIndex kNoCell = -1;

std::vector<CellIndex> solidCells(const Volume& volume) {
  std::vector<CellIndex> cells;
  for (CellIndex cell = 0; cell < volume.grid.cellCount(); ++cell) {
    if (volume.solid(cell)) cells.push_back(cell);
  }
  return cells;
}

/// By faces alone, which settles the usual case at a fraction of the cost.
bool isOnePiece(Volume volume, const std::vector<CellIndex>& solids) {
  std::vector<CellIndex> reached{solids.front()};
  volume.cells[solids.front()] = Cell::Exterior;
  for (std::size_t i = 0; i < reached.size(); ++i) {
    for (const CellIndex step :
         {1, -1, volume.grid.stride(1), -volume.grid.stride(1), volume.grid.stride(2), -volume.grid.stride(2)}) {
      if (std::exchange(volume.cells[reached[i] + step], Cell::Exterior) != Cell::Exterior)
        reached.push_back(reached[i] + step);
    }
  }
  return reached.size() == solids.size();
}

DisjointSets findIslands(const Volume& volume, const std::vector<CellIndex>& solids) {
  const std::array<NeighbourStep, 26> steps = neighbourSteps(volume.grid);
  DisjointSets islands(volume.cells.size());
  for (const CellIndex cell : solids) {
    for (const NeighbourStep& step : steps) {
      if (step.offset < 0 && volume.solid(cell + step.offset)) islands.join(cell, cell + step.offset);
    }
  }
  return islands;
}

/// Grows every island into the air at once. Where two first meet, the cells by which they came are made solid.
void bridge(Volume& volume, std::vector<CellIndex> front, DisjointSets& islands, int gapCells) {
  const Grid& grid = volume.grid;
  std::vector<CellIndex> cameFrom(volume.cells.size(), kNoCell);
  for (const CellIndex cell : front) cameFrom[cell] = cell;
  const auto solidify = [&](CellIndex cell) {
    for (; !volume.solid(cell); cell = cameFrom[cell]) volume.cells[cell] = Cell::Interior;
  };

  for (int grown = 0; 2 * grown <= gapCells; ++grown) {
    std::vector<CellIndex> next;
    for (const CellIndex cell : front) {
      for (const CellIndex step : {1, -1, grid.stride(1), -grid.stride(1), grid.stride(2), -grid.stride(2)}) {
        const CellIndex neighbour = cell + step;
        if (cameFrom[neighbour] == kNoCell && !grid.inPadding(neighbour)) {
          cameFrom[neighbour] = cell;
          islands.join(cell, neighbour);
          next.push_back(neighbour);
        } else if (cameFrom[neighbour] != kNoCell && islands.find(cell) != islands.find(neighbour)) {
          islands.join(cell, neighbour);
          solidify(cell);
          solidify(neighbour);
        }
      }
    }
    front = std::move(next);
  }
}

}  // namespace

void keepMainland(Volume& volume, int gapCells) {
  std::vector<CellIndex> solids = solidCells(volume);
  if (isOnePiece(volume, solids)) return;
  DisjointSets islands = findIslands(volume, solids);
  bridge(volume, solids, islands, gapCells);

  solids = solidCells(volume);
  std::vector<int> sizes(volume.cells.size());
  for (const CellIndex cell : solids) ++sizes[islands.find(cell)];
  const auto mainland = static_cast<std::uint32_t>(std::ranges::max_element(sizes) - sizes.begin());
  for (const CellIndex cell : solids) {
    if (islands.find(cell) != mainland) volume.cells[cell] = Cell::Exterior;
  }
}

}  // namespace sinew
