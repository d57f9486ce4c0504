#include "bind/geodesic.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>

#include "base/parallel.h"
#include "voxel/nearest_sources.h"
#include "voxel/seeds.h"

namespace sinew {
namespace {

/// 2^40 / (d + half a cell)^2, and never nothing for a path that exists.
std::uint64_t strengthAt(std::uint32_t cost) {
  const std::uint64_t reach = cost + kCostPerCell / 2;
  return std::max<std::uint64_t>(1, (std::uint64_t{1} << 40U) / (reach * reach));
}

/// As `nearestBone`, but on the lattice.
int nearestJointOnLattice(const Grid& grid, std::span<const Bone> bones, Vec3 point) {
  const auto squaredDistanceTo = [&](const Bone& bone) {
    return squaredDistance(grid.toLattice(bone.segment.from), grid.toLattice(bone.segment.to), grid.toLattice(point));
  };
  return std::ranges::min_element(bones, {}, squaredDistanceTo)->joint;
}

/// Seeds each bone in the volume and finds every cell's nearest, numbered as in `bones`.
NearestSources findBonePaths(const Volume& volume, std::span<const Bone> bones, BindReport& report) {
  std::vector<std::vector<CellIndex>> seeds;
  for (const Bone& bone : bones) {
    std::vector<CellIndex>& cells = seeds.emplace_back(solidCellsOn(volume, bone.segment));
    if (!cells.empty()) continue;
    cells.push_back(nearestSolidCell(volume, bone.segment));
    ++report.projectedJoints;
  }
  return {volume, seeds};
}

}  // namespace

Binding bindGeodesic(const Mesh& mesh, std::span<const Bone> bones, const BindOptions& options,
                     const Context& context) {
  Binding binding;
  const Volume volume = voxelise(mesh, options.resolution, context.threads);
  binding.report.describe(volume);
  context.report(0.3);
  const NearestSources paths = findBonePaths(volume, bones, binding.report);
  context.report(0.9);

  std::atomic<int> fallbacks = 0;
  binding.weights.resize(mesh.positions.size());
  parallelFor(mesh.positions.size(), context.threads, [&](std::size_t v) {
    const NearestSources::Nearest nearest = paths.at(volume.grid.indexAt(mesh.positions[v]));
    if (!nearest[0].exists()) {
      binding.weights[v] = rigidlyOn(nearestJointOnLattice(volume.grid, bones, mesh.positions[v]));
      ++fallbacks;
      return;
    }
    std::array<Claim, kMaxInfluences> claims{};
    for (std::size_t i = 0; i < claims.size() && nearest[i].exists(); ++i) {
      claims[i] = {bones[nearest[i].source()].joint, strengthAt(nearest[i].cost())};
    }
    binding.weights[v] = normalise(claims, options.maxInfluences);
  });
  binding.report.fallbackVertices = fallbacks;
  return binding;
}

}  // namespace sinew
