#include "rig/weights.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "base/error.h"

namespace sinew {
namespace {

/// By insertion, since there are few and they mostly come in order. It runs twice for every vertex.
void sortStrongestFirst(std::span<Claim> claims) {
  const auto outranks = [](const Claim& a, const Claim& b) {
    return a.strength != b.strength ? a.strength > b.strength : a.joint < b.joint;
  };
  for (std::size_t i = 1; i < claims.size(); ++i) {
    for (std::size_t k = i; k > 0 && outranks(claims[k], claims[k - 1]); --k) std::swap(claims[k], claims[k - 1]);
  }
}

}  // namespace

Claim fractionalClaim(int joint, double weight) {
  constexpr double kOne = 1U << 30U;
  return {joint, weight > 0 ? static_cast<std::uint64_t>(std::min(weight, 65536.0) * kOne) : 0};
}

Influences normalise(std::span<Claim> claims, int maxInfluences) {
  if (claims.size() == 1 && claims[0].strength > 0) return rigidlyOn(claims[0].joint);
  sortStrongestFirst(claims);
  const std::span<const Claim> kept = claims.first(std::min<std::size_t>(claims.size(), maxInfluences));
  std::uint64_t total = 0;
  for (const Claim& claim : kept) total += claim.strength;
  if (total == 0) throw Error(ErrorCode::BadInput, "A vertex has no weight to normalise.");

  std::array<Claim, kMaxInfluences> rounded{};
  std::uint64_t remainder = kWeightSum;
  for (std::size_t slot = 0; slot < kept.size(); ++slot) {
    const std::uint64_t weight = kept[slot].strength * kWeightSum / total;
    if (weight > 0) rounded[slot] = {kept[slot].joint, weight};
    remainder -= weight;
  }
  rounded[0].strength += remainder;
  // Rounding may have made weights equal. Ordering those by joint gives one set of weights one form.
  sortStrongestFirst(rounded);
  Influences influences;
  for (int slot = 0; slot < kMaxInfluences; ++slot) {
    influences.joints[slot] = static_cast<std::uint16_t>(rounded[slot].joint);
    influences.weights[slot] = static_cast<std::uint16_t>(rounded[slot].strength);
  }
  return influences;
}

std::vector<Influences> importWeights(std::span<const std::uint16_t> joints, std::span<const float> weights,
                                      int slots) {
  if (slots < 1 || joints.size() != weights.size() || joints.size() % slots != 0) {
    throw Error(ErrorCode::BadInput, "The skin does not have one weight for each joint of each vertex.");
  }
  std::vector<Influences> imported;
  imported.reserve(joints.size() / slots);
  std::vector<Claim> claims;
  for (std::size_t first = 0; first < joints.size(); first += slots) {
    claims.clear();
    for (std::size_t slot = first; slot < first + slots; ++slot) {
      const Claim claim = fractionalClaim(joints[slot], weights[slot]);
      if (const auto same = std::ranges::find(claims, claim.joint, &Claim::joint); same != claims.end()) {
        same->strength += claim.strength;
      } else if (claim.strength > 0) {
        claims.push_back(claim);
      }
    }
    imported.push_back(claims.empty() ? rigidlyOn(0) : normalise(claims));
  }
  return imported;
}

double shareOf(const Influences& influences, const std::vector<bool>& among) {
  int sum = 0;
  for (int slot = 0; slot < kMaxInfluences; ++slot) {
    if (among[influences.joints[slot]]) sum += influences.weights[slot];
  }
  return static_cast<double>(sum) / kWeightSum;
}

int mostInfluences(std::span<const Influences> weights) {
  int most = 1;
  for (const Influences& influences : weights) {
    while (most < kMaxInfluences && influences.weights[most] > 0) ++most;
  }
  return most;
}

void validate(std::span<const Influences> weights, std::size_t vertexCount, int jointCount) {
  if (weights.size() != vertexCount) {
    throw Error(ErrorCode::BadInput, "The model has weights for {} of its {} vertices; bind it first.", weights.size(),
                vertexCount);
  }
  for (std::size_t v = 0; v < weights.size(); ++v) {
    const auto& [joints, amounts] = weights[v];
    if (const int sum = std::accumulate(amounts.begin(), amounts.end(), 0); sum != kWeightSum) {
      throw Error(ErrorCode::BadInput, "The weights of vertex {} sum to {}, not {}.", v, sum, kWeightSum);
    }
    if (const int highest = std::ranges::max(joints); highest >= jointCount) {
      throw Error(ErrorCode::BadInput, "Vertex {} is weighted to joint {}, but there are only {}.", v, highest,
                  jointCount);
    }
  }
}

}  // namespace sinew
