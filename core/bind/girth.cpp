#include "bind/girth.h"

#include <algorithm>
#include <utility>

namespace sinew {

std::vector<double> girthsOf(const Proxy& proxy, std::span<const Bone> bones, double share) {
  std::vector<std::vector<std::pair<double, double>>> distanceAndArea(bones.size());
  std::vector<double> wanted(bones.size());
  for (std::size_t node = 0; node < proxy.areas.size(); ++node) {
    const Vec3 point = proxy.mesh.positions[node];
    const Bone& bone = nearestBone(bones, point);
    distanceAndArea[&bone - bones.data()].emplace_back(distance(bone.segment, point), proxy.areas[node]);
    wanted[&bone - bones.data()] += share * proxy.areas[node];
  }
  std::vector<double> girths(bones.size());
  for (std::size_t b = 0; b < bones.size(); ++b) {
    std::ranges::sort(distanceAndArea[b]);
    for (const auto& [distance, area] : distanceAndArea[b]) {
      girths[b] = distance;
      wanted[b] -= area;
      if (wanted[b] <= 0) break;
    }
  }
  return girths;
}

}  // namespace sinew
