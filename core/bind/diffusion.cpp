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
constexpr std::size_t kLanes = CholeskyFactor::kLanes;

/// By the block of joints that are solved together.
Groups<CholeskyFactor::Entry> inBlocks(std::span<const SourceTerm> terms) {
  return {std::ranges::max(terms, {}, &SourceTerm::joint).joint / kLanes + 1, [&](const auto& add) {
            for (const auto& [node, joint, amount] : terms) {
              CholeskyFactor::Entry entry{node};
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

std::vector<SourceTerm> sourceTermsOf(std::span<const HeatSource> sources, std::span<const double> couplings) {
  std::vector<SourceTerm> terms;
  for (std::uint32_t node = 0; node < sources.size(); ++node) {
    const HeatSource& source = sources[node];
    terms.push_back({node, source.joint, (1 - source.rivalShare) * couplings[node]});
    if (source.rivalShare > 0) terms.push_back({node, source.rival, source.rivalShare * couplings[node]});
  }
  return terms;
}

std::vector<TopWeights> diffuse(const CholeskyFactor& factor, std::span<const SourceTerm> terms, int threads) {
  const Groups<CholeskyFactor::Entry> blocks = inBlocks(terms);
  std::vector<TopWeights> top(factor.size());
  // A batch of blocks at a time, so that memory does not grow with nodes times joints.
  std::vector<std::vector<CholeskyFactor::Entry>> batch(std::size_t{8} * std::max(threads, 1));
  for (std::size_t first = 0; first < blocks.size(); first += batch.size()) {
    const std::size_t count = std::min(batch.size(), blocks.size() - first);
    parallelFor(count, threads, [&](std::size_t i) { batch[i] = factor.solve(blocks[first + i], kNegligibleHeat); });
    for (std::size_t i = 0; i < count; ++i) {
      for (const auto& [node, heats] : batch[i]) {
        for (std::size_t lane = 0; lane < kLanes; ++lane) {
          if (heats[lane] >= kNegligibleHeat)
            top[node].offer({static_cast<int>((first + i) * kLanes + lane), heats[lane]});
        }
      }
    }
  }
  return top;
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
    if (blind[skin.proxy.pieceOf[skin.proxy.embedding[v].nodes[0]]]) ++report.fallbackVertices;
  }
}

}  // namespace sinew
