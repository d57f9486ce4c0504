#include "fit/upright_fit.h"

#include <algorithm>
#include <cmath>

#include "base/scalar.h"

namespace sinew {

Vec3 centredAcross(const VoxelBody& voxels, Vec3 point, Vec3 axis, double reach) {
  const Vec3 along = normalized(axis);
  const Vec3 first = normalized(cross(along, std::abs(along.x) < 0.7 ? kUnitX : kUnitY));
  const Vec3 second = cross(along, first);
  const int steps = 1 + static_cast<int>(std::min(reach / voxels.cellSize(), 11.0));
  CoreAverage core;
  for (int u = -steps; u <= steps; ++u) {
    for (int v = -steps; v <= steps; ++v) {
      const Vec3 at = point + (first * u + second * v) * (reach / steps);
      if (const double depth = voxels.depthAt(at); depth > 0 && u * u + v * v <= steps * steps)
        core.add({0, at, depth});
    }
  }
  return core.centreOr(point);
}

std::vector<double> confidenceIn(const VoxelBody& voxels, const Skeleton& skeleton) {
  std::vector<double> confidence(skeleton.size(), 1);
  for (int j = 1; j < skeleton.size(); ++j) {
    const Vec3 at = skeleton.positions[j];
    const double depth = voxels.depthAt(at);
    const double reach = depth + 2 * voxels.cellSize();
    // A limb's first joint is rightly off the middle of the trunk that it is in, so only its own bone is looked across.
    const auto child = std::ranges::find(skeleton.parents, j);
    const Vec3 axis = child != skeleton.parents.end() ? skeleton.positions[child - skeleton.parents.begin()] - at
                                                      : at - skeleton.positions[skeleton.parents[j]];
    const Vec3 middle = centredAcross(voxels, at, axis, reach);
    // The grid is too coarse to say more of a finger or a tip than that there is flesh about.
    const bool fine = length(axis) < 4 * voxels.cellSize() || child == skeleton.parents.end();
    const bool inFlesh = depth > 0 || (fine && middle != at);
    confidence[j] = (inFlesh ? 1 : 0.25) * (fine ? 1 : 1 - 0.8 * smoothstep(0.25, 1, distance(middle, at) / reach));
  }
  return confidence;
}

}  // namespace sinew
