#include "bind/warmest.h"

#include <algorithm>
#include <cmath>

#include "base/parallel.h"

namespace sinew {
namespace {

/// Taking off at least the heaviest heat that is dropped lets a joint fade to nothing before it goes: no crack.
Influences prune(const Warmest& warmest, Pruning pruning) {
  const auto& joints = warmest.joints;
  const float cut = std::max(pruning.tailCut * joints[0].heat, joints[pruning.maxInfluences].heat);
  if (joints[1].heat <= cut) return rigidlyOn(joints[0].joint);
  std::array<Claim, kMaxInfluences> claims;
  std::size_t count = 0;
  for (; joints[count].heat > cut; ++count) {
    // Coarser than the solver's noise, so that two joints that tie get exactly half each.
    constexpr float kSteps = 4 * kWeightSum;
    const float strength = std::round(kSteps * std::pow(joints[count].heat - cut, pruning.exponent));
    claims[count] = {joints[count].joint, static_cast<std::uint64_t>(strength)};
  }
  if (claims[0].strength == 0) return rigidlyOn(joints[0].joint);
  return normalise(std::span(claims).first(count));
}

}  // namespace

Warmest blended(std::span<const Warmest> nodes, const Blend& blend) {
  if (blend.shares[0] == 1) return nodes[blend.nodes[0]];
  std::array<JointHeat, std::size_t{3} * (kMaxInfluences + 1)> sums;
  std::size_t count = 0;
  for (int corner = 0; corner < 3; ++corner) {
    for (const auto [joint, heat] : nodes[blend.nodes[corner]].joints) {
      if (heat == 0) break;
      std::size_t slot = 0;
      while (slot < count && sums[slot].joint != joint) ++slot;
      if (slot == count) sums[count++].joint = joint;
      sums[slot].heat += heat * blend.shares[corner];
    }
  }
  Warmest warmest;
  for (const JointHeat& sum : std::span(sums).first(count)) warmest.offer(sum);
  return warmest;
}

std::vector<Influences> weightsFrom(const Skin& skin, std::span<const Warmest> nodes, Pruning pruning, int threads) {
  std::vector<Influences> welded(skin.proxy.blends.size());
  parallelFor(welded.size(), threads,
              [&](std::size_t v) { welded[v] = prune(blended(nodes, skin.proxy.blends[v]), pruning); });
  std::vector<Influences> weights(skin.weldedIndex.size());
  for (std::size_t v = 0; v < weights.size(); ++v) weights[v] = welded[skin.weldedIndex[v]];
  return weights;
}

}  // namespace sinew
