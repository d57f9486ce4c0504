#include "bind/heat_sources.h"

#include <algorithm>
#include <limits>

#include "base/parallel.h"

namespace sinew {
namespace {

// The grid's own error: steps to 26 neighbours lengthen a straight line by up to 13%, and each end is rounded.
constexpr double kPathStretch = 1.15;
constexpr double kPathSlackCells = 2;

constexpr double kTieRatio = 1.0001;
/// In cells. Keeps the heat finite where a bone touches the skin.
constexpr double kLeastDistance = 0.01;

/// In cells. A bone that is not among the four nearest is at least as far as the fourth.
double pathLength(const NearestSources::Nearest& nearest, int source) {
  const auto found = std::ranges::find_if(nearest, [&](Reach r) { return r.exists() && r.source() == source; });
  const Reach reach = found != nearest.end() ? *found : nearest.back();
  return reach.exists() ? static_cast<double>(reach.cost()) / kCostPerCell : std::numeric_limits<double>::infinity();
}

HeatSource sourceFor(Vec3 point, Vec3 normal, std::span<const Bone> bones, const NearestSources::Nearest& nearest,
                     double cellSize) {
  HeatSource best{.distance = std::numeric_limits<double>::infinity(), .reached = nearest[0].exists()};
  for (std::size_t b = 0; b < bones.size(); ++b) {
    const Vec3 outward = point - closestPoint(bones[b].segment, point);
    const double straight = length(outward);
    if (straight > best.distance * kTieRatio) continue;

    // straight * (2 - cos), for the angle between the normal and the direction from the bone.
    double effective = 2 * straight - dot(normal, outward);
    if (best.reached) {
      const double path = pathLength(nearest, static_cast<int>(b));
      effective += std::max(0.0, (path - kPathSlackCells) * cellSize - kPathStretch * straight);
    }
    if (effective * kTieRatio < best.distance) {
      best.joint = best.tiedJoint = bones[b].joint;
      best.distance = effective;
    } else if (effective < best.distance * kTieRatio) {
      best.tiedJoint = bones[b].joint;
    }
  }
  best.distance = std::max(best.distance, kLeastDistance * cellSize);
  return best;
}

}  // namespace

std::vector<HeatSource> findHeatSources(const Mesh& surface, std::span<const Bone> bones, const Grid& grid,
                                        const NearestSources& paths, int threads) {
  const std::vector<Vec3> normals = vertexNormals(surface);
  std::vector<HeatSource> sources(surface.positions.size());
  parallelFor(sources.size(), threads, [&](std::size_t v) {
    const Vec3 point = surface.positions[v];
    sources[v] = sourceFor(point, normals[v], bones, paths.at(grid.indexAt(point)), grid.cellSize);
  });
  return sources;
}

}  // namespace sinew
