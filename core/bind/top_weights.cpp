#include "bind/top_weights.h"

#include <algorithm>
#include <cmath>

#include "base/parallel.h"

namespace sinew {
namespace {

/// Taking off at least the heaviest heat that is dropped lets a joint fade to nothing before it goes: no crack.
Influences prune(const TopWeights& top, Pruning pruning) {
  const auto& joints = top.joints;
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

TopWeights interpolate(std::span<const TopWeights> nodes, const Barycentric& place) {
  if (place.shares[0] == 1) return nodes[place.nodes[0]];
  std::array<JointWeight, std::size_t{3} * (kMaxInfluences + 1)> sums;
  std::size_t count = 0;
  for (int corner = 0; corner < 3; ++corner) {
    for (const auto [joint, heat] : nodes[place.nodes[corner]].joints) {
      if (heat == 0) break;
      std::size_t slot = 0;
      while (slot < count && sums[slot].joint != joint) ++slot;
      if (slot == count) sums[count++].joint = joint;
      sums[slot].heat += heat * place.shares[corner];
    }
  }
  TopWeights top;
  for (const JointWeight& sum : std::span(sums).first(count)) top.offer(sum);
  return top;
}

std::vector<Influences> weightsFrom(const Skin& skin, std::span<const TopWeights> nodes, Pruning pruning, int threads) {
  std::vector<Influences> welded(skin.proxy.embedding.size());
  parallelFor(welded.size(), threads,
              [&](std::size_t v) { welded[v] = prune(interpolate(nodes, skin.proxy.embedding[v]), pruning); });
  if (welded.size() == skin.weldedIndex.size()) return welded;
  std::vector<Influences> weights(skin.weldedIndex.size());
  parallelFor(weights.size(), threads, [&](std::size_t v) { weights[v] = welded[skin.weldedIndex[v]]; });
  return weights;
}

}  // namespace sinew
