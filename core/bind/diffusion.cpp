// Solves (L + M H) w = M H p for each joint, after Baran and Popovic, "Automatic Rigging and Animation of 3D
// Characters", 2007: L is the cotangent Laplacian, M the nodes' areas, and p marks the nodes that the joint warms.
#include "bind/diffusion.h"

#include <algorithm>
#include <map>
#include <ranges>

#include "base/groups.h"
#include "base/parallel.h"
#include "base/scalar.h"
#include "voxel/seeds.h"

namespace sinew {
namespace {

/// Of the body's size. Keeps the heat finite where a bone touches the skin.
constexpr double kLeastDistance = 1e-4;
/// M H has no unit. This much holds a node that has no area, such as one that no triangle uses.
constexpr double kLeastCoupling = 1e-9;
constexpr float kNegligibleHeat = 1.0F / kWeightSum;
constexpr std::size_t kLanes = Network::kLanes;

/// By the block of joints that are solved together.
Groups<Network::Entry> inBlocks(std::span<const Inflow> inflows) {
  return {std::ranges::max(inflows, {}, &Inflow::joint).joint / kLanes + 1, [&](const auto& add) {
            for (const auto& [node, joint, amount] : inflows) {
              Network::Entry entry{node};
              entry.values[joint % kLanes] = static_cast<float>(amount);
              if (amount > 0) add(joint / kLanes, entry);
            }
          }};
}

}  // namespace

std::vector<double> couplingsOf(const Skin& skin, std::span<const HeatSource> sources, double gain) {
  std::vector<double> couplings(sources.size());
  for (std::size_t node = 0; node < sources.size(); ++node) {
    const double distance = std::max(sources[node].distance, kLeastDistance * skin.size());
    couplings[node] = std::max(kLeastCoupling, gain * skin.proxy.areas[node] / square(distance));
  }
  return couplings;
}

std::vector<Inflow> inflowsFrom(std::span<const HeatSource> sources, std::span<const double> couplings) {
  std::vector<Inflow> inflows;
  for (std::uint32_t node = 0; node < sources.size(); ++node) {
    const HeatSource& source = sources[node];
    inflows.push_back({node, source.joint, (1 - source.rivalShare) * couplings[node]});
    if (source.rivalShare > 0) inflows.push_back({node, source.rival, source.rivalShare * couplings[node]});
  }
  return inflows;
}

std::vector<Warmest> diffuse(const Network& network, std::span<const Inflow> inflows, int threads) {
  const Groups<Network::Entry> blocks = inBlocks(inflows);
  std::vector<Warmest> warmest(network.size());
  // A batch of blocks at a time, so that memory does not grow with nodes times joints.
  std::vector<std::vector<Network::Entry>> batch(std::size_t{8} * std::max(threads, 1));
  for (std::size_t first = 0; first < blocks.size(); first += batch.size()) {
    const std::size_t count = std::min(batch.size(), blocks.size() - first);
    parallelFor(count, threads, [&](std::size_t i) { batch[i] = network.solve(blocks[first + i], kNegligibleHeat); });
    for (std::size_t i = 0; i < count; ++i) {
      for (const auto& [node, heats] : batch[i]) {
        for (std::size_t lane = 0; lane < kLanes; ++lane) {
          if (heats[lane] >= kNegligibleHeat)
            warmest[node].offer({static_cast<int>((first + i) * kLanes + lane), heats[lane]});
        }
      }
    }
  }
  return warmest;
}

std::vector<bool> blindPieces(const Proxy& proxy, std::span<const HeatSource> sources) {
  std::vector<bool> blind(proxy.pieceCount, true);
  for (std::size_t node = 0; node < sources.size(); ++node) {
    if (!sources[node].throughAir) blind[proxy.pieceOf[node]] = false;
  }
  return blind;
}

void describe(const Skin& skin, std::span<const DrawnBone> bones, const std::vector<bool>& blind, BindReport& report) {
  report.describe(skin.volume);
  std::map<int, bool> meetsVolume;
  for (const Bone& bone : bones) meetsVolume[bone.joint] |= !solidCellsOn(skin.volume, bone.segment).empty();
  report.projectedJoints = static_cast<int>(std::ranges::count(std::views::values(meetsVolume), false));
  if (!std::ranges::contains(blind, true)) return;
  for (const std::uint32_t v : skin.weldedIndex) {
    if (blind[skin.proxy.pieceOf[skin.proxy.blends[v].nodes[0]]]) ++report.fallbackVertices;
  }
}

}  // namespace sinew
