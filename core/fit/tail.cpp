#include "fit/tail.h"

#include <algorithm>
#include <cmath>

#include "voxel/distance_field.h"

namespace sinew {

std::vector<Vec3> tailSkinOf(const LabelledMesh& body) {
  constexpr double kLeastShare = 0.003;
  const std::vector<double> areas = vertexAreas(body.mesh);
  std::vector<Vec3> skin;
  double all = 0;
  double tail = 0;
  for (std::size_t v = 0; v < areas.size(); ++v) {
    all += areas[v];
    if (body.surface.labels[v] != Label::Tail) continue;
    tail += areas[v];
    skin.push_back(body.mesh.positions[v]);
  }
  return tail > kLeastShare * all ? skin : std::vector<Vec3>{};
}

Polyline traceTail(const VoxelBody& voxels, Vec3 base, std::span<const Vec3> skin) {
  const Grid& grid = voxels.volume.grid;
  const int root = voxels.nearestTo(base);
  const DistanceField fromRoot = distancesFrom(voxels.volume, std::array{voxels.cells[root].index});
  int tip = root;
  for (const Vec3 point : skin) {
    const int place = voxels.places[grid.indexNear(point)];
    if (place != VoxelBody::kAir && fromRoot[voxels.cells[place].index] > fromRoot[voxels.cells[tip].index])
      tip = place;
  }
  Polyline line = lineThrough(voxels, Routes(voxels, std::array{root}).to(tip));
  line.front() = base;
  return line;
}

Polyline bonesAlong(const Polyline& line, double longestBone, int fewest) {
  constexpr double kMostBones = 12;
  const double wanted = longestBone > 0 ? std::min(std::round(lengthOf(line) / longestBone), kMostBones) : 0;
  Polyline joints = evenly(line, std::max(static_cast<int>(wanted), fewest));
  joints.pop_back();
  return joints;
}

}  // namespace sinew
