#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace sinew {

constexpr int kMaxInfluences = 4;
constexpr int kWeightSum = 4096;

/// The joints that move one vertex, heaviest first. The weights sum to kWeightSum; an unused slot is all zero.
struct Influences {
  std::array<std::uint16_t, kMaxInfluences> joints{};
  std::array<std::uint16_t, kMaxInfluences> weights{};

  bool operator==(const Influences&) const = default;
};

/// A joint's claim on a vertex, in any unit that is the same for that vertex's other claims. At most 2^48.
struct Claim {
  int joint = 0;
  std::uint64_t strength = 0;
};

/// A claim for a weight between 0 and 1.
Claim fractionalClaim(int joint, double weight);

constexpr Influences rigidlyOn(int joint) {
  return {.joints = {static_cast<std::uint16_t>(joint)}, .weights = {kWeightSum}};
}

/// Keeps the `maxInfluences` strongest claims, of which one must be above 0, and scales them to kWeightSum.
/// Ties go to the lower joint and the rounding remainder to the largest. Reorders `claims`.
Influences normalise(std::span<Claim> claims, int maxInfluences = kMaxInfluences);

/// Normalises weights as another program stored them, `slots` to a vertex, adding up those that name one joint.
/// A vertex with no weight goes to the first joint.
std::vector<Influences> importWeights(std::span<const std::uint16_t> joints, std::span<const float> weights, int slots);

/// How much of a vertex, from 0 to 1, the joints that are true in `among` move.
double shareOf(const Influences& influences, const std::vector<bool>& among);

/// The most joints that move any one vertex. A skin that has fewer than four has so for an engine's sake.
int mostInfluences(std::span<const Influences> weights);

/// Refuses weights that are not one set a vertex, do not sum to kWeightSum, or name a missing joint.
void validate(std::span<const Influences> weights, std::size_t vertexCount, int jointCount);

}  // namespace sinew
