#include "bind/heat.h"

#include <algorithm>

#include "bind/bone_paths.h"
#include "bind/diffusion.h"
#include "bind/heat_sources.h"
#include "mesh/weld.h"
#include "voxel/fill.h"

namespace sinew {
namespace {

/// Of a vertex's largest weight, taken off all its weights. It ends the long tails that diffusion leaves.
constexpr double kTailCut = 0.05;

/// A leaf's bone is a point, which would leave the far end of a head or a hand to whatever else is near.
/// It is given the direction of its parent's bone, for as long as that stays in the volume.
void extendLeaves(const Volume& volume, const Skeleton& skeleton, std::vector<Bone>& bones) {
  constexpr int kStepsShortOfSkin = 3;
  const std::vector<std::vector<int>> children = childrenOf(skeleton);
  for (auto& [joint, segment] : bones) {
    const int parent = skeleton.parents[joint];
    if (parent == kNoJoint || !children[joint].empty()) continue;
    const Vec3 step = normalized(segment.from - skeleton.positions[parent]) * (volume.grid.cellSize / 2);
    if (step == Vec3{}) continue;
    int steps = 0;
    while (volume.solidAt(segment.from + step * (steps + kStepsShortOfSkin))) ++steps;
    segment.to = segment.from + step * steps;
  }
}

/// Taking off at least the heaviest weight that is dropped lets a joint fade to nothing before it goes: no crack.
Influences prune(const Warmest& warmest, int maxInfluences) {
  const double cut = std::max(kTailCut * warmest[0].heat, warmest[maxInfluences].heat);
  std::array<Claim, kMaxInfluences> claims;
  for (int i = 0; i < kMaxInfluences; ++i) claims[i] = fractionalClaim(warmest[i].joint, warmest[i].heat - cut);
  return claims[0].strength == 0 ? rigidlyOn(warmest[0].joint) : normalise(claims, maxInfluences);
}

}  // namespace

Binding bindHeat(const Mesh& mesh, const Skeleton& skeleton, std::vector<Bone> bones, const BindOptions& options,
                 const Context& context) {
  Binding binding;
  const auto [surface, weldedIndex] = weld(mesh);
  context.report(0.1);
  Volume volume = voxelise(surface, options.resolution, context.threads);
  fillThroughHoles(surface, volume);
  context.report(0.2);
  extendLeaves(volume, skeleton, bones);
  const NearestSources paths = findBonePaths(volume, bones, binding.report);
  context.report(0.3);
  const std::vector<HeatSource> sources = findHeatSources(surface, bones, volume.grid, paths, context.threads);
  context.report(0.4);
  const Context diffusing{context.threads, [&](double fraction) { context.report(0.4 + 0.6 * fraction); }};
  const std::vector<Warmest> warmest = diffuse(surface, sources, diffusing);

  binding.weights.reserve(weldedIndex.size());
  for (const std::uint32_t v : weldedIndex) {
    binding.weights.push_back(prune(warmest[v], options.maxInfluences));
    if (!sources[v].reached) ++binding.report.fallbackVertices;
  }
  return binding;
}

}  // namespace sinew
