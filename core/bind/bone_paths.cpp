#include "bind/bone_paths.h"

#include <vector>

#include "voxel/seeds.h"

namespace sinew {

NearestSources findBonePaths(const Volume& volume, std::span<const Bone> bones, BindReport& report) {
  report.gridSize.assign(volume.grid.size.begin(), volume.grid.size.end());
  report.cells = volume.counts();
  report.openShell = report.cells.interior == 0;

  std::vector<std::vector<CellIndex>> seeds;
  for (const Bone& bone : bones) {
    std::vector<CellIndex>& cells = seeds.emplace_back(solidCellsOn(volume, bone.segment));
    if (!cells.empty()) continue;
    cells.push_back(nearestSolidCell(volume, bone.segment));
    ++report.projectedJoints;
  }
  return {volume, seeds};
}

}  // namespace sinew
